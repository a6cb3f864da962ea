/* What follows from the bodies of a sample profile. */
#pragma once

#include "src/model/profile/profile.h"

/* For a reader that has given each function its name, entries and settled body. Fills in the rest of the
 * functions, the summary, and the stacks if there are contexts or inlined callees to make them of. */
void sample_summarise(struct arena *arena, struct profile *profile);
