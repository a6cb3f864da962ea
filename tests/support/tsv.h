/* Tab-separated output, read by code that shares nothing with the program's own reader. */
#pragma once

#include "tests/support/scratch.h"

struct tsv {
    struct texts header;
    VEC(struct texts) rows;
};

/* Splits at tabs and newlines only: quotes have no meaning. */
struct tsv tsv_parse(const char *text);

const char *tsv_text(const struct tsv *table, size_t row, const char *column);
double tsv_number(const struct tsv *table, size_t row, const char *column);

/* One row's `columns`, which are a space apart, joined by `|`. */
const char *tsv_row(const struct tsv *table, size_t row, const char *columns);

/* The `columns` of what `benchtop ARGUMENTS --format tsv` prints, each row a line as from tsv_row(). */
const char *columns_of(const char *columns, const char *arguments);

/* Expects the same results from the text file `path` with CRLF, a byte-order mark, colours, a log's lines
 * around it, and timestamps. The variants keep the file's name. */
void expect_same_in_logs(const char *path);
