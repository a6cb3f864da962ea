/* What the summaries of a report add up to: lines for people, and tables for programs. */
#pragma once

#include "src/analysis/compare/summary.h"
#include "ui/table/table.h"

/* "▲ 2 regressed", "1168 unchanged", "3 in secondary metrics", "1 muted". Verdicts outside `shown_verdicts`
 * are faint. */
struct styled_line verdict_line(struct arena *arena, const struct verdict_summary *summary,
                                uint32_t shown_verdicts);

/* "geomean", "Execution Time +0.4% (11 of 12 tests)". Empty if no metric has a geometric mean. */
struct styled_line geomean_line(struct arena *arena, const struct tally *tally);

/* "also changed", "kernel 6.1 → 6.6": up to four telling differences, then "and 2 more". Empty if none is
 * telling. */
struct styled_line difference_line(struct arena *arena, const struct compared_column *column);

/* "whole run regressed against previous: time +10%, the median of 50 tests". `against` may be NULL, and
 * `metric` is the metric's name or title. */
const char *shift_text(struct arena *arena, const struct shift *shift, const char *against,
                       const char *metric);
const char *shift_reason(const struct shift *shift); /* a sentence on how sure the shift is */

/* The shift's sign and text; if it has folded rows, their number, `unfolder` (how to list them) and their
 * note; and last its reason. */
struct styled_line shift_line(struct arena *arena, const struct summary_shift *entry, const char *unfolder);

/* "▲ Whole run regressed: time +10% (50 rows; z lists them)", where space is short. */
const char *brief_shift_text(struct arena *arena, const struct summary_shift *entry, const char *unfolder);

bool has_default_criteria(
    const struct comparison *report); /* the user chose no rule, aggregate or threshold */

/* "rule noise, median, 2%": the rule, aggregate and threshold. */
const char *criteria_text(struct arena *arena, const struct comparison *report);

/* Tables with a row for each summary, each of its metrics, or each of its shifts. They borrow `summaries`. */
struct table verdict_counts_table(struct arena *arena, const struct verdict_summaries *summaries);
struct table geomeans_table(struct arena *arena, const struct verdict_summaries *summaries);
struct table shifts_table(struct arena *arena, const struct verdict_summaries *summaries);
