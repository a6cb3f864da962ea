/* How the rows of a matrix look. */
#pragma once

#include "src/analysis/compare/comparison.h"

/* What the table has for each column of the matrix. */
enum matrix_part { PART_LABEL, PART_VALUE, PART_SIGN, PART_VERDICT, PART_CHANGE, PART_COUNT };

/* An empty table for struct matrix_row: test, metric, and the parts of each column. Unless it `has_titles`,
 * people get only the first two, and the parts are the caller's to draw. */
struct table matrix_table(struct arena *arena, const struct matrix *matrix, bool has_titles);

const struct column *matrix_part(const struct table *table, size_t column, enum matrix_part part);

void matrix_hide_metric(struct arena *arena, struct table *table);

/* The same rows with only some of the matrix's columns, and where those end that fit in `width` cells. */
struct table matrix_band(struct arena *arena, const struct table *table, size_t first, size_t end);
size_t matrix_band_end(const struct table *table, const struct matrix *matrix, size_t first, int32_t width);

/* Muted tests, and minor metrics unless they are named, come only `with_folded`. */
void matrix_add_rows(struct arena *arena, struct table *table, const struct matrix *matrix,
                     const struct selection *selection, bool with_folded);

struct matrix_rows VEC_OF(struct matrix_row);

/* A row for each metric among the table's rows. */
struct matrix_rows matrix_geomeans(struct arena *arena, const struct table *table,
                                   const struct matrix *matrix);

void matrix_add_geomeans(struct arena *arena, struct table *table, const struct matrix *matrix);

/* "toolbox-O2", "8 orders", "against r41". */
struct styled_line matrix_line(struct arena *arena, const struct matrix *matrix);
