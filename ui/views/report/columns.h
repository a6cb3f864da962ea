/* How the rows of a report look. */
#pragma once

#include "src/analysis/compare/report.h"

struct verdict_look {
    const char *sign;
    uint8_t style;
};

extern const struct verdict_look verdict_looks[VERDICT_COUNT];

/* Its name or its sign, in its style. It sorts worst first. */
struct cell verdict_cell(enum verdict verdict, bool as_sign);

/* The change, in its verdict's style; "none" for NULL, or where neither side has the series. */
struct cell judged_change(const struct judgement *judgement);

/* An empty table for struct report_row. With a report of more than two columns, people get those side
 * by side. The report may be NULL. */
struct table report_table(struct arena *arena, const struct report *report, enum role against);

/* "previous" or "baseline"; among columns, the label of the one that the others are held against. */
const char *reference_name(struct arena *arena, const struct report *report, enum role against);

/* What the table's `identify` gives for the row of this series. */
uint64_t series_identity(const struct series *series);

/* "▲ regressed +5.45% against previous", as a row's headline. */
const char *row_headline(struct arena *arena, const struct report_row *row);
