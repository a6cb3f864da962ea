/* Derives a sample profile's counts, summary and stacks from the bodies of its functions. */
#pragma once

#include "src/model/profile/profile.h"

/* Each function must have its name, its entries and a normalised body. Fills in the functions' counts, shares
 * and heat, the summary, and the stacks if there are contexts or inlined callees to make them from. */
void sample_summarise(struct arena *arena, struct profile *profile);
