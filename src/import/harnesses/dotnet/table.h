/* Finds a summary table of BenchmarkDotNet, in CSV or Markdown, and splits it into cells. */
#pragma once

#include "src/import/csv/record.h"

struct dotnet_table {
    struct field *titles;     /* less their units */
    const char **units;       /* by column: that of a title such as "Mean [ns]", or "" */
    VEC(struct field *) rows; /* without Markdown's emphasis and escapes */
    size_t width;
    char separator;
};

/* Whether the line has enough separators for a row of the table, which may be zeroed. */
bool dotnet_is_like_row(const struct dotnet_table *table, const char *line);

/* The separator of the table whose header is `line`, which has no log's prefix; 0 if it is no such header. */
char dotnet_header_separator(const char *line);

/* Loads the table whose header is at `splitter->next`, and leaves that at the first line after the table. */
bool dotnet_table_load(struct dotnet_table *table, struct splitter *splitter, struct diag *diag);
