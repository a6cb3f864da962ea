/* Tab-separated output, read by code that shares nothing with the program's own reader. */
#pragma once

#include "tests/support/scratch.h"

struct sheet {
    struct texts header;
    VEC(struct texts) rows;
};

/* Knows no quotes. */
struct sheet sheet_of(const char *text);

const char *sheet_text(const struct sheet *sheet, size_t row, const char *column);
double sheet_number(const struct sheet *sheet, size_t row, const char *column);

/* One row's `columns`, which are a space apart, joined by `|`. */
const char *sheet_row(const struct sheet *sheet, size_t row, const char *columns);

/* Those columns of what `benchtop ARGUMENTS --format tsv` prints, a row a line. */
const char *columns_of(const char *columns, const char *arguments);
