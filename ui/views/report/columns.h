/* How the rows of a report look. */
#pragma once

#include "src/analysis/compare/summary.h"
#include "ui/table/table.h"
#include "ui/views/verdict_cells.h"

/* The summary's listed rows. Sorting the table sorts those of the summary too. If the report has more than
 * two columns, people get them side by side. A summary without a comparison gives an empty table. */
struct table summary_table(struct arena *arena, const struct verdict_summary *summary);

/* The listed rows of all summaries, for programs. */
struct table joined_summary_table(struct arena *arena, const struct verdict_summaries *summaries);

/* What the table's `identify` gives for the row of this series. */
uint64_t series_identity(const struct series *series);

/* "▲ regressed +5.45% against previous", as a row's headline. */
const char *row_headline(struct arena *arena, const struct comparison_row *row);
