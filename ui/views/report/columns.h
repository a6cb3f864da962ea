/* The rows of a report as a table. */
#pragma once

#include "src/analysis/compare/summary.h"
#include "ui/table/table.h"
#include "ui/views/verdict_cells.h"

/* A table of the summary's listed rows, which it shares: sorting the table sorts them too. If the report has
 * more than two columns, people get those side by side. A summary without a comparison gives an empty
 * table. */
struct table summary_table(struct arena *arena, const struct verdict_summary *summary);

/* The listed rows of all summaries, for programs. */
struct table joined_summary_table(struct arena *arena, const struct verdict_summaries *summaries);

/* The columns of a report on pairs, which has `pairs low_pct high_pct` after the usual ones. */
struct table empty_table_of_pairs(void);

uint64_t series_identity(const struct series *series); /* the table's `identify` for this series' row */

/* The reason for the verdict, after "+5.4% (limit 2.0%)." unless the reason gives those figures itself. */
const char *reason_with_figures(struct arena *arena, const struct judgement *judgement);

/* "▲ regressed +5.4% against previous", where `reference` is "previous". */
const char *row_headline(struct arena *arena, const struct comparison_row *row, const char *reference);
