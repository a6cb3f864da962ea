/* What a reader of measured pairs should know beside the table. */
#pragma once

#include "src/measure/paired.h"
#include "src/measure/runner.h"
#include "ui/draw/canvas.h"

/* Lines on the pairs that were dropped, and on what would settle the unsure rows. */
struct styled_lines measuring_remarks(struct arena *arena, const struct paired_comparison *comparison,
                                      const struct runner_spec *spec, enum stop_cause stop_cause);
