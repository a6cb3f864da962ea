/* Finds the label columns, which say where a row's values belong: test, machine, order, unit and so on. */
#pragma once

#include "src/import/csv/table.h"

int32_t label_named_by(const struct title *title); /* the label that the title is a name of, or -1 */

/* Assigns the labels by the titles and by the cell counts so far, so it works before any row is loaded. */
void labels_assign_by_title(struct csv_table *table);

/* Counts the kinds of cell in the columns, and assigns the labels again; the cells may now show a time of
 * day, the tests' names or a commit. Fails if two columns have the same label's title. */
bool labels_assign(struct csv_table *table, struct diag *diag);

/* Makes `column`, which may be NULL, the table's `label`. The column that it replaces becomes undecided. */
void label_set(struct csv_table *table, enum label label, struct csv_column *column);

/* Whether all the column's cells are commit hashes, or dates. The title need not say so. */
bool holds_hashes(const struct csv_table *table, const struct csv_column *column);
bool holds_dates(const struct csv_table *table, const struct csv_column *column);

/* The status in a row's status column, or else its success column, or else a pass; -1 for an unknown word. */
int32_t row_status(const struct csv_table *table, uint32_t row);
