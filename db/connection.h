/* Private to db/: the steps of opening a file. */
#pragma once

#include "db/sql.h"

/* The start of an SQLite file, padded with zeros. */
struct db_header {
    uint8_t bytes[100];
    size_t size;
};

/* Places in the header. SQLite counts each transaction that changes a file at CHANGES_AT. A bundle is written
 * with a count of 0, which tells it from a cache. */
enum { PAGE_SIZE_AT = 16, JOURNALS_AT = 18, CHANGES_AT = 24, PAGE_COUNT_AT = 28, COUNT_HOLDS_FOR_AT = 92 };

int db_header_read(const char *path, struct db_header *header); /* 0, or an errno */
uint32_t db_header_number(const struct db_header *header, size_t offset, size_t size);
bool db_header_is_sqlite(const struct db_header *header);
bool db_header_is_ours(const struct db_header *header);

extern const int64_t newest_format;

/* Not yet connected. The path may be NULL. */
struct db *open_new(const char *path);
const char *open_file_name(struct db *db);
bool open_connect(struct db *db, const char *name, int flags, struct diag *diag);

/* Fails on one that is newer than the newest. */
int64_t open_format(struct db *db);
bool open_migrate(struct db *db, int64_t wanted, struct diag *diag);
