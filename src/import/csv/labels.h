/* Finds the columns that say where a row's values belong: test, machine, order, unit and so on. */
#pragma once

#include "src/import/csv/table.h"

/* The label that a title is a name of, or -1. */
int32_t label_named_by(const struct title *title);

/* A first assignment, which needs no rows. */
void labels_assign_by_title(struct csv_table *table);

/* Counts the kinds of cell in each column, and assigns the labels for good. */
bool labels_assign(struct csv_table *table, struct diag *diag);

void label_set(struct csv_table *table, enum label label, struct csv_column *column);

/* Whether the column's cells are commit hashes, or dates, whatever its title. */
bool holds_hashes(const struct csv_table *table, const struct csv_column *column);
bool holds_dates(const struct csv_table *table, const struct csv_column *column);

/* The status that a row's status or success column states; -1 for a word that is none. */
int32_t label_status(const struct csv_table *table, uint32_t row);
