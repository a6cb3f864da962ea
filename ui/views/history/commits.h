/* How orders look as commits. */
#pragma once

#include "src/model/run_set.h"
#include "ui/draw/canvas.h"

/* A hash is cut as git would. */
const char *brief_label(struct arena *arena, struct run_set run_set);

/* "77ab01d..9f31c2e" */
const char *range_text(struct arena *arena, struct run_set good, struct run_set bad);

/* NULL unless both are commits. */
const char *bisect_command(struct arena *arena, struct run_set good, struct run_set bad);

/* The range's length, and its last commit's date and subject; nothing unless git has told of both. */
void range_add_to_line(struct arena *arena, struct styled_line *styled_line, struct run_set good,
                       struct run_set bad);
