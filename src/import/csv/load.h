/* Loads a CSV, TSV or Markdown table into memory: finds its header and separator, and reads its rows. */
#pragma once

#include "src/import/csv/table.h"

bool csv_has_header(const struct source *source); /* in its first lines; false for a README in a folder */

/* Set the table's source, sink and arena. Adds its dialect, columns and rows, and assigns labels by title. */
bool csv_load(struct csv_table *table, struct diag *diag);
