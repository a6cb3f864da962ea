/* A comparison's columns side by side, as a table. */
#pragma once

#include "src/analysis/compare/geomean_rows.h"
#include "src/analysis/compare/summary.h"
#include "ui/table/table.h"

/* The parts of a compared column. Each part is a column of the table. */
enum compare_part { PART_LABEL, PART_VALUE, PART_SIGN, PART_VERDICT, PART_CHANGE, PART_COUNT };

/* Cell readers for struct comparison_row or geomean_row. The variant of the second is a metric_attribute. */
struct cell read_row_test(struct cell_context at);
struct cell read_row_metric(struct cell_context at);
uint32_t comparison_row_tier(const void *row); /* a table's `tier` for the same rows: the worst verdict */

/* An empty table for struct comparison_row: test, metric, and the parts of each compared column. Without
 * `has_titles`, people get only test and metric, and the caller draws the parts. */
struct table compare_table(struct arena *arena, const struct comparison *comparison, bool has_titles);

const struct column *compare_part(const struct table *table, size_t column, enum compare_part part);

/* A table with the same rows, test and metric, but only the compared columns from `first` to before `end`. */
struct table compare_slice(struct arena *arena, const struct table *table, size_t first, size_t end);

/* The `end` of the widest such slice from `first` that fits in `width` cells; at least `first` + 1. */
size_t compare_slice_end(const struct table *table, const struct comparison *comparison, size_t first,
                         int32_t width);

/* Adds the selected rows. Muted tests, and minor metrics that are not named, come only `with_folded`. */
void compare_add_rows(struct arena *arena, struct table *table, const struct comparison *comparison,
                      const struct selection *selection, bool with_folded);

/* geomeans_by_metric() for the table's rows; compare_add_geomeans() appends the result to the table. */
struct geomean_rows compare_geomeans(struct arena *arena, const struct table *table,
                                     const struct comparison *comparison);
void compare_add_geomeans(struct arena *arena, struct table *table, const struct comparison *comparison);

/* "gcc-O2", "8 orders", "against r41". */
struct styled_line compare_caption(struct arena *arena, const struct comparison *comparison);

/* Adds a value and, except for the reference, a sign and a change for each column that stands side by side in
 * a report. Their titles are letters, since their labels are often long paths. */
void compare_add_lettered_columns(struct arena *arena, struct columns *list, const struct comparison *report);

/* "A: old.json", "B: new.json": what those letters stand for. */
struct styled_line compare_legend(struct arena *arena, const struct comparison *report);

/* A column's label for people: a hash in short, and a path without the folder that all columns share. */
const char *brief_column_label(struct arena *arena, const struct comparison *comparison, size_t column);

/* The sorting, with a compared column's whole label replaced by the name of its values in the table. */
struct sorting compare_sorting(const struct table *table, const struct comparison *comparison,
                               struct sorting sorting);
