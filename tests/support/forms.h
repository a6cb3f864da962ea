/* Checks for the console output and tables of harnesses. */
#pragma once

#include "tests/support/tsv.h"

#define FORMS "$TESTS/cases/forms/"

/* Expects `compare` to find `rows` series with a value in `other`. Each must have a value in `json` too, from
 * which it differs by at most `percent`. Both are files of FORMS. An interval's ends do not count. */
void expect_forms_agree(const char *json, const char *other, size_t rows, double percent);

/* As expect_forms_agree(), and each time and throughput is unchanged, whichever file is the reference. Other
 * metrics may be unsure, as some have few digits. */
void expect_same_run(const char *json, const char *other, size_t rows, double percent);

/* The `columns` of the export of a file "r" with this text. */
const char *exported_columns(const char *columns, const char *text);
