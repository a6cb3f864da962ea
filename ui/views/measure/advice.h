/* What a reader of measured pairs should know beside the table. */
#pragma once

#include "src/measure/paired.h"
#include "src/measure/runner.h"
#include "ui/draw/canvas.h"

/* Lines on what would settle the unsure rows. */
struct styled_lines measuring_remarks(struct arena *arena, const struct paired_comparison *comparison,
                                      const struct runner_spec *spec, enum stop_cause stop_cause);

struct search_size {
    size_t commits, tests; /* in the range, which has two or more; and in one execution */
    int64_t execution_ms;
};

/* How long a bisection will take, if a slow program runs tests that it does not follow; otherwise NULL. */
const char *slow_suite_notice(struct arena *arena, const struct runner_spec *spec, const char *followed_test,
                              struct search_size size);

/* One line that marks results as incomplete, for the `reason`, which is a phrase. */
struct styled_lines incomplete_remark(struct arena *arena, const char *reason);

/* A sentence on the failures that came and went: their side, number and cause. NULL without any, or if a side
 * kept failing, which ends the measuring with an error of its own. */
const char *failures_text(struct arena *arena, const struct paired_comparison *comparison,
                          const struct versions *versions);

/* That sentence, and the end of the latest failed execution's output. */
struct styled_lines failure_lines(struct arena *arena, const struct paired_comparison *comparison,
                                  const struct versions *versions);
