/* The parts of a function in a sample profile. */
#pragma once

#include "src/model/profile/profile.h"

/* Lists the function's lines, its contexts, and the places that call or inline it. */
struct parts list_line_parts(struct arena *arena, const struct profile *profile,
                             const struct function *function);
