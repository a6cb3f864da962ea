/* What a reader of measured pairs should know beside the table. */
#pragma once

#include "src/measure/paired.h"
#include "src/measure/runner.h"
#include "ui/draw/canvas.h"

/* Lines on what would settle the unsure rows. */
struct styled_lines measuring_remarks(struct arena *arena, const struct paired_comparison *comparison,
                                      const struct runner_spec *spec, enum stop_cause stop_cause);

/* One line that marks results as incomplete, for the `reason`, which is a phrase. */
struct styled_lines incomplete_remark(struct arena *arena, const char *reason);

/* A sentence on the failures that came and went: their side, number and cause. NULL without any, or if a side
 * kept failing, which ends the measuring with an error of its own. */
const char *failures_text(struct arena *arena, const struct paired_comparison *comparison,
                          const struct versions *versions);

/* That sentence, and the end of the latest failed execution's output. */
struct styled_lines failure_lines(struct arena *arena, const struct paired_comparison *comparison,
                                  const struct versions *versions);
