/* What the views of a report add up to: lines for people, and tables for programs. */
#pragma once

#include "src/analysis/compare/report.h"

/* "▲ 2 regressed", "1168 unchanged". Verdicts outside `shown` are faint. */
struct styled_line verdict_line(struct arena *arena, const struct report_view *view, uint32_t shown);

/* "geomean", "Execution Time +0.40% (11 of 12 tests)". Empty if no metric has one. */
struct styled_line geomean_line(struct arena *arena, const struct tally *tally);

/* "also changed", "kernel 6.1 → 6.6". Empty if nothing differs. */
struct styled_line difference_line(struct arena *arena, const struct texts *differences);

/* "▲ The whole run regressed: time +10.00% across 50 tests", and what may be made of it. */
struct styled_line shift_line(struct arena *arena, const struct shift *shift);
const char *shift_verb(const struct shift *shift); /* what follows "the whole run" */

/* "rule noise, median, 2%" */
const char *criteria_text(struct arena *arena, const struct report *report);

/* For measured series; NAN if settings give them several. */
double report_threshold(const struct report *report);

/* A row for each view, for each view and metric, and for each view and shift. The views are borrowed. */
struct table verdict_counts_table(struct arena *arena, const struct report_view *views, size_t count);
struct table geomeans_table(struct arena *arena, const struct report_view *views, size_t count);
struct table shifts_table(struct arena *arena, const struct report_view *views, size_t count);
