/* How the rows of a matrix look. */
#pragma once

#include "src/analysis/compare/summary.h"
#include "ui/table/table.h"

/* What the table has for each column of the matrix. */
enum compare_part { PART_LABEL, PART_VALUE, PART_SIGN, PART_VERDICT, PART_CHANGE, PART_COUNT };

/* An empty table for struct comparison_row: test, metric, and the parts of each column. Unless it
 * `has_titles`, people get only the first two, and the parts are the caller's to draw. */
struct table compare_table(struct arena *arena, const struct comparison *comparison, bool has_titles);

const struct column *compare_part(const struct table *table, size_t column, enum compare_part part);

void compare_hide_metric(struct arena *arena, struct table *table);

/* The same rows with only some of the matrix's columns, and where those end that fit in `width` cells. */
struct table compare_band(struct arena *arena, const struct table *table, size_t first, size_t end);
size_t compare_band_end(const struct table *table, const struct comparison *comparison, size_t first,
                        int32_t width);

/* Muted tests, and minor metrics unless they are named, come only `with_folded`. */
void compare_add_rows(struct arena *arena, struct table *table, const struct comparison *comparison,
                      const struct selection *selection, bool with_folded);

/* The geometric means of one metric, as a row of the same table. */
struct geomean_row {
    struct comparison_row row; /* without a series */
    const struct metric *metric;
    const double *changes; /* one for each column */
};

struct geomean_rows VEC_OF(struct geomean_row);

/* A row for each metric among the table's rows. */
struct geomean_rows compare_geomeans(struct arena *arena, const struct table *table,
                                     const struct comparison *comparison);

void compare_add_geomeans(struct arena *arena, struct table *table, const struct comparison *comparison);

/* "toolbox-O2", "8 orders", "against r41". */
struct styled_line compare_caption(struct arena *arena, const struct comparison *comparison);

/* Adds a value, a sign and a change for each column that stands side by side in a report. They are titled by
 * letter, since their labels are often long paths. */
void compare_add_lettered_columns(struct arena *arena, struct columns *list, const struct comparison *report);

/* "A: old.json", "B: new.json": what those letters stand for. */
struct styled_line compare_legend(struct arena *arena, const struct comparison *report);
