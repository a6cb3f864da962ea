/* What a function is made of, as far as the kind of its profile tells. */
#pragma once

#include "src/model/profile/profile.h"

/* Lists the function's counters, lines, callers and callees, or instructions. IR text has no parts. */
struct parts list_parts(struct arena *arena, const struct profile *profile, const struct function *function);
