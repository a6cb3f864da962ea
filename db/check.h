/* Private to db/: checks that a file is what it claims to be. A check that finds a fault fails the
 * transaction. Each check relies on the checks above it, except that check_pages() is optional. */
#pragma once

#include "db/sql.h"

/* Checks that the file has exactly the tables and indexes that the migrations make up to this format. */
void check_tables(struct db *db, int64_t format);

/* Checks that no table has a column that SQLite would compute with an expression from the file. */
void check_no_generated_columns(struct db *db);

/* Runs SQLite's integrity_check or quick_check pragma, which reads the whole file. */
void check_pages(struct db *db, const char *pragma);

/* Checks the types, texts, ranges, references and limits of all rows, without reading blobs. */
void check_rows(struct db *db);

/* Checks that every vector unpacks, has known tests and a metric of its machine, and matches its centres. */
void check_vectors(struct db *db);
