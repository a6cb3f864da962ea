#include "db/read/profile_files.h"

#include <string.h>
#include <zlib.h>

#include "db/read/read_private.h"
#include "src/import/profiles/profile_file.h"

enum { MAX_FILE_BYTES = 1 << 30, MAX_ZLIB_RATIO = 1032 /* the most that deflate can achieve */ };

struct profile_file_entries scan_profile_files(struct db *db, struct arena *arena)
{
    struct profile_file_entries entries = {0};
    sqlite3_stmt *row = QUERY(db, "SELECT id, machine, orders, test, source, format, kind, functions, "
                                  "traces, spans FROM recording ORDER BY id");
    while (sql_step(db, row))
        *PUSH(arena, &entries) = (struct profile_file_entry){
            sqlite3_column_int64(row, 0),   sql_column_text(arena, row, 1), sql_column_text(arena, row, 2),
            sql_column_text(arena, row, 3), sql_column_text(arena, row, 4), sql_column_text(arena, row, 5),
            sql_column_text(arena, row, 6), sqlite3_column_int64(row, 7),   sqlite3_column_int64(row, 8),
            sqlite3_column_int64(row, 9)};
    return entries;
}

bool db_read_profile_files(struct db *db, struct arena *arena, struct profile_file_entries *entries,
                           struct diag *diag)
{
    sql_begin(db, DB_READ);
    *entries = scan_profile_files(db, arena);
    return sql_end(db, diag);
}

int64_t profile_file_digest(const char *bytes, size_t size)
{
    return (int64_t)hash_bytes(0, bytes, size);
}

/* The file's `size` bytes and a NUL; NULL on damage. Stored bytes of that very size are not compressed. */
static char *decompress(struct arena *arena, struct bytes stored, size_t size)
{
    if (!size || size > MAX_FILE_BYTES || size / MAX_ZLIB_RATIO > stored.size)
        return NULL;
    char *bytes = NEW(arena, char, size + 1);
    uLongf actual_size = size;
    if (stored.size == size)
        return memcpy(bytes, stored.data, size);
    return uncompress((Bytef *)bytes, &actual_size, stored.data, stored.size) == Z_OK && actual_size == size
               ? bytes
               : NULL;
}

struct stored_bytes scan_profile_file_bytes(struct db *db, struct arena *arena, int64_t id)
{
    sqlite3_stmt *row = QUERY(db,
                              "SELECT size, bytes, digest FROM recording JOIN recording_bytes "
                              "ON recording_id = id WHERE id = ?",
                              sql_integer(id));
    if (!sql_step(db, row)) {
        sql_fail(db, WHOLE_FILE(db->path),
                 "a profile has been replaced or removed meanwhile; in the explorer, R reloads");
        return (struct stored_bytes){0};
    }
    struct stored_bytes stored = {.size = (size_t)sqlite3_column_int64(row, 0),
                                  .as_stored = sql_column_blob(row, 1),
                                  .digest = sqlite3_column_int64(row, 2)};
    stored.plain = decompress(arena, stored.as_stored, stored.size);
    if (!stored.plain || (db->is_foreign && profile_file_digest(stored.plain, stored.size) != stored.digest))
        sql_fail_damaged(db, "a profile or trace");
    return stored;
}

char *db_read_profile_file_bytes(struct db *db, struct arena *arena, const struct profile_file_entry *entry,
                                 size_t *size, struct diag *diag)
{
    sql_begin(db, DB_READ);
    const struct stored_bytes stored = scan_profile_file_bytes(db, arena, entry->id);
    *size = stored.size;
    return sql_end(db, diag) ? stored.plain : NULL;
}

bool db_load_profile_file(struct db *db, struct arena *arena, const struct profile_file_entry *entry,
                          struct profile_file *profile_file, struct diag *diag)
{
    size_t size;
    char *bytes = db_read_profile_file_bytes(db, arena, entry, &size, diag);
    return bytes && profile_file_read(arena, entry, bytes, size, profile_file, diag);
}
