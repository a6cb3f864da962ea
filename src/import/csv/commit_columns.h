/* Columns that describe the commit of a row's order: its date, subject and link. */
#pragma once

#include "src/import/csv/runs.h"

/* Gives USE_COMMIT to such columns, if they are still undecided. */
void commit_columns_assign(struct csv_table *table);

/* Gives the runs what those columns say. A column that varies within a run is left out, with a notice. */
void commit_columns_read(const struct csv_table *table, const struct row_runs *runs);
