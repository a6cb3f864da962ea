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

/* The unconfirmed range that a stopped search had reached, as an argument for `bisect`; NULL without one. */
const char *reached_range_text(struct arena *arena, const struct bisect_finding *finding,
                               const struct versions *versions);

/* The sentence for a finding whose outcome is none: what the comparison of the ends says. */
const char *no_culprit_text(struct arena *arena, const struct bisection *bisection,
                            const struct bisect_finding *finding, const struct versions *versions);

/* The change between the ends, and any part of it that the findings leave. Empty if a finding is the ends,
 * or a single culprit explains the change. */
struct styled_lines total_lines(struct arena *arena, const struct bisection *bisection,
                                const struct versions *versions);

/* For a culprit that is a merge, the command that searches each merged branch, ending in `arguments`. */
struct styled_lines merge_lines(struct arena *arena, const struct bisect_finding *finding,
                                const struct versions *versions, const char *arguments);
