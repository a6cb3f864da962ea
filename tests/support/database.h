/* SQLite files, made and read without the program. */
#pragma once

#include "tests/support/scratch.h"

/* Runs statements that must succeed. Returns their rows, a line each, with `|` between columns. */
const char *sql_on(const char *path, const char *sql);
