/* Sizes of functions where no listing gives them. They guide the search, and no figure is based on them. */
#ifndef BENCHTOP_ESTIMATE_H
#define BENCHTOP_ESTIMATE_H

#include "src/layout/method.h"

/* In bytes, by function, and never 0. A function with more counters in the profile is taken to be larger. */
const uint32_t *estimated_sizes(struct arena *arena, const struct evidence *evidence);

#endif
