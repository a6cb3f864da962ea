/* One function of a profile, in words. */
#pragma once

#include "src/model/profile/frame.h"
#include "ui/views/profile/functions.h"

/* The function's counts and share; of two profiles, how they changed and how sure that is. */
struct styled_line function_facts(struct arena *arena, const struct function_row *row);

/* "heaviest stack: main › parse › lex", with as many of the frame's nearest callers as fit in `width`. */
const char *stack_text(struct arena *arena, const struct profile_view *view, const struct frame *frame,
                       int32_t width);
