/* Private to db/: whether a file is what it claims to be. Each check fails the connection if not,
 * and relies on those above it. */
#pragma once

#include "db/sql.h"

/* Its tables and indexes are those that the migrations make up to this format, and it has no others. */
void check_tables(struct db *db, int64_t format);

/* No table has a column that SQLite would compute with an expression from the file. */
void check_no_generated_columns(struct db *db);

/* Runs one of SQLite's own checks. It reads the whole file, and the others can do without it. */
void check_pages(struct db *db, const char *pragma);

/* Types, texts, ranges, references and limits. It reads no blobs. */
void check_rows(struct db *db);

/* Unpacks every vector. */
void check_vectors(struct db *db);
