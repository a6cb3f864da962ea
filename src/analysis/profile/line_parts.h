/* The rows (struct part) that a function of a sample profile is shown as. In sample_body.h, a site is a place
 * in the function: a line, or a probe that the compiler numbered. A context is one chain of callers. */
#pragma once

#include "src/model/profile/profile.h"

/* Lists the function's lines, its samples in each context, and the sites that call or inline it. */
struct parts list_line_parts(struct arena *arena, const struct profile *profile,
                             const struct function *function);
