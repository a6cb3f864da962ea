/* What the lower panes of Report and Compare share. */
#pragma once

#include "src/analysis/verdict.h"
#include "ui/draw/canvas.h"

/* Draws a whole name as the pane's heading, going on below if it is too long. `remark` follows if there is
 * room, and may be "". Returns the number of rows used. */
int32_t draw_name_heading(struct area area, const char *name, const char *remark);

/* Draws `lead`, such as "time: regressed.", in the verdict's style, and then the reason. Returns the rows
 * used. */
int32_t draw_verdict_and_reason(struct area area, const char *lead, enum verdict verdict, const char *reason);
