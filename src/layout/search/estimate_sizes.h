/* Sizes of functions where no listing gives them. They guide the search, and no figure is based on them. */
#pragma once

#include "src/layout/method.h"

/* In bytes, by function, and never 0. A function with more counters in the profile is taken to be larger. */
const uint32_t *estimated_sizes(struct arena *arena, const struct evidence *evidence);
