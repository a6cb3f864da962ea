/* The cycles of a call graph: its strongly connected components. */
#pragma once

#include "src/model/profile/line_costs.h"

/* For each function, the index of a function that stands for its component. */
const uint32_t *find_call_cycles(struct arena *arena, const struct line_costs *costs, size_t function_count);
