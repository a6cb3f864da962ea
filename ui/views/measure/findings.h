/* What a bisection found: a table for programs, and lines for people. */
#pragma once

#include "src/measure/bisect.h"
#include "src/measure/version.h"
#include "ui/table/table.h"

/* A row for each finding. */
struct table findings_table(struct arena *arena, const struct bisection *bisection,
                            const struct versions *versions);

/* The outcome, the change with its interval, and the commits of a range: the first few unless `lists_all`. */
struct styled_lines finding_lines(struct arena *arena, const struct bisection *bisection,
                                  const struct bisect_finding *finding, const struct versions *versions,
                                  bool lists_all);
