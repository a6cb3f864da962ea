/* Statistics of samples as tables and text: for the sides of a comparison, or the points of a history. */
#pragma once

#include "src/analysis/history_summary.h"
#include "ui/table/table.h"

/* A row for each side, named in its colour if the depth suits text. The spreads are borrowed. */
struct table sides_table(struct arena *arena, const struct spread *sides, size_t count,
                         enum colour_depth depth);

/* A table of struct point_summary: the points that have a measurement. */
struct table history_summary_table(struct arena *arena, const struct history_summary *summary);

/* Appends "○ odd: r17, r5": the newest three points that lie far from their neighbours, if any do. */
void odd_points_add_to_line(struct arena *arena, struct styled_line *line,
                            const struct history_summary *summary);

/* "sort/random", "Execution Time", "lower is better": the title of a history. */
struct styled_line history_title(struct arena *arena, const char *test, const struct metric *metric);

/* Why the spread has no value to show, such as "failed"; NULL if it has a value. */
const char *spread_missing_reason(const struct spread *spread);
