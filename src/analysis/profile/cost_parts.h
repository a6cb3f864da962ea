/* The rows (struct part) that a function with costs by line is shown as. */
#pragma once

#include "src/model/profile/profile.h"

/* Lists the function's own cost, its callers and callees, and its lines by file. Omits lines without cost. */
struct parts list_cost_parts(struct arena *arena, const struct profile *profile,
                             const struct function *function);
