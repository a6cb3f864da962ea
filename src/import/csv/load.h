/* Finds a table's header and separator, and reads the titles. */
#pragma once

#include "src/import/csv/table.h"

/* Whether one of the first lines could be a header. */
bool header_exists(const struct source *source);

/* Gives the table its columns and separator, and leaves the splitter at the first row of data. */
bool header_read(struct csv_table *table, struct splitter *splitter, struct diag *diag);
