/* Tab-separated output, read by code that shares nothing with the program's own reader. */
#pragma once

#include "tests/support/scratch.h"

struct sheet {
    struct texts header;
    VEC(struct texts) rows;
};

/* Splits at tabs and newlines only: quotes have no meaning. */
struct sheet sheet_of(const char *text);

const char *sheet_text(const struct sheet *table, size_t row, const char *column);
double sheet_number(const struct sheet *table, size_t row, const char *column);

/* One row's `columns`, which are a space apart, joined by `|`. */
const char *sheet_row(const struct sheet *table, size_t row, const char *columns);

/* The `columns` of what `benchtop ARGUMENTS --format tsv` prints, each row a line as from tsv_row(). */
const char *columns_of(const char *columns, const char *arguments);
