/* SQLite files, made and read without the program. */
#ifndef BENCHTOP_TEST_DATABASE_H
#define BENCHTOP_TEST_DATABASE_H

#include "tests/support/scratch.h"

/* Runs statements that must succeed. Gives their rows, a line each, with `|` between columns. */
const char *sql_on(const char *path, const char *sql);

#endif
