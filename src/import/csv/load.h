/* Loads a table into memory: finds its header and separator, and reads its titles and rows. */
#pragma once

#include "src/import/csv/table.h"

/* Whether one of the first lines could be a header. */
bool csv_has_header(const struct source *source);

/* Gives the table its columns and separator, and leaves the splitter at the first row of data. */
bool csv_read_header(struct csv_table *table, struct splitter *splitter, struct diag *diag);

/* Reads the rest of the splitter's records as the rows, skipping repeats of the header. */
bool csv_load_rows(struct csv_table *table, struct splitter *splitter, struct diag *diag);
