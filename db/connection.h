/* Private to db/: reading an SQLite file's header, connecting to the file, and migrating a cache. */
#pragma once

#include "db/sql.h"

/* The start of an SQLite file, padded with zeros. */
struct db_header {
    uint8_t bytes[100];
    size_t size; /* the bytes that were read */
};

/* Byte offsets in the header. At CHANGES_AT, SQLite counts the transactions that changed the file; a bundle,
 * unlike a cache, has 0 there. The page count is valid only if COUNT_HOLDS_FOR_AT has the same number. */
enum { PAGE_SIZE_AT = 16, JOURNALS_AT = 18, CHANGES_AT = 24, PAGE_COUNT_AT = 28, COUNT_HOLDS_FOR_AT = 92 };

int db_header_read(const char *path, struct db_header *header); /* returns 0 or an errno */
uint32_t db_header_number(const struct db_header *header, size_t offset, size_t size); /* big-endian */
bool db_header_is_sqlite(const struct db_header *header);
bool db_header_is_ours(const struct db_header *header); /* a cache or a bundle */

extern const int64_t newest_format;

struct db *connection_new(const char *path); /* not yet open; the path may be NULL */

/* The connection's path in a form that SQLite cannot take for ":memory:" or for a URI. */
const char *connection_file_name(struct db *db);

/* Opens `name` with sqlite3_open_v2()'s flags, so that no code which the file defines can run. */
bool connection_open(struct db *db, const char *name, int flags, struct diag *diag);

/* Sets whether a statement that meets another program's lock waits, as by default, or fails at once. */
void connection_wait_for_locks(struct db *db, bool waits);

/* The number of the cache's format. Fails the transaction if that is negative or above `newest_format`. */
int64_t connection_read_format(struct db *db);
/* Brings an empty or older database up to the format, in a transaction of its own. */
bool connection_migrate(struct db *db, int64_t wanted_format, struct diag *diag);

/* Makes a file of an older format readable as it is: each table that it lacks gets a stand-in, which is an
 * empty temporary table. */
void connection_add_stand_ins(struct db *db, int64_t format);

/* For `on_begin`. Migrates the file as a part of a write transaction, and drops the stand-ins once this or
 * another program has migrated it. */
void connection_replace_stand_ins(struct db *db, enum db_access access);
