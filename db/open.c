/* Opening the user's own cache, and watching it for new runs. db.h has the contracts. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "db/check.h"
#include "db/connection.h"

enum { MAX_CHECKED_BYTES = 4 << 20 }; /* up to this size, checking a whole cache takes no noticeable time */

enum file_state { FILE_ABSENT, FILE_OURS, FILE_REFUSED };

/* Judges the file by its header; an empty file counts as absent. Sets `diag` for FILE_REFUSED. */
static enum file_state inspect_file(const char *path, struct diag *diag)
{
    struct db_header header;
    const int error = db_header_read(path, &header);
    if (error == ENOENT || (!error && !header.size))
        return FILE_ABSENT;
    if (!error && db_header_is_ours(&header))
        return FILE_OURS;
    diag_set(diag, WHOLE_FILE(path), "%s",
             error ? strerror(error) : "not a benchtop cache; it was left as it is");
    return FILE_REFUSED;
}

/* The size that the file should have, by SQLite's count of its pages. */
static int64_t stated_bytes(struct db *db)
{
    return QUERY_INT(db, "PRAGMA page_count") * QUERY_INT(db, "PRAGMA page_size");
}

/* Checks all pages and vectors of a small cache. On a large cache that would take many times as long as the
 * write, so there only damage that the write meets can stop it. */
static void check_if_small(struct db *db)
{
    if (stated_bytes(db) > MAX_CHECKED_BYTES)
        return;
    check_pages(db, "PRAGMA integrity_check(1)");
    check_vectors(db);
}

/* Counts runs and profile files, including deleted ones. */
static int64_t count_rows_ever_stored(struct db *db)
{
    return QUERY_INT(db, "SELECT total(seq) FROM sqlite_sequence");
}

/* Refuses a cache that is cut off, which SQLite would pad with zeros, or that has generated columns. Sets
 * `rows_at_open`, and `before_first_write` to check_if_small(). The read lock holds the file's length. */
static bool check_on_opening(struct db *db, struct diag *diag)
{
    sql_script(db, "PRAGMA cell_size_check = ON");
    sql_begin(db, DB_READ);
    const int64_t size = stated_bytes(db);
    struct stat status;
    if (stat(db->path, &status) == 0 && status.st_size < size)
        sql_fail_damaged(db, "the file was cut off");
    check_no_generated_columns(db);
    db->rows_at_open = count_rows_ever_stored(db);
    db->before_first_write = check_if_small;
    return sql_end(db, diag);
}

/* Gives an empty database its tables. An older cache is left to its first write, so that reading never waits
 * for a write lock, or needs room or permission to write. */
static bool prepare_tables(struct db *db, struct diag *diag)
{
    sql_begin(db, DB_READ);
    const int64_t format = connection_read_format(db);
    if (format > 0 && format < newest_format) {
        connection_add_stand_ins(db, format);
        db->on_begin = connection_replace_stand_ins;
    }
    return sql_end(db, diag) && (format > 0 || connection_migrate(db, newest_format, diag));
}

/* The journal stays a rollback journal: WAL works neither on NFS homes nor in read-only folders. */
struct db *db_open(const char *path, enum db_access access, struct diag *diag)
{
    const enum file_state state = path ? inspect_file(path, diag) : FILE_ABSENT;
    if (state == FILE_REFUSED)
        return NULL;
    struct db *db = connection_new(path);
    db->is_absent = state == FILE_ABSENT && access == DB_READ;
    const bool in_memory = !path || db->is_absent;
    if (connection_open(db, in_memory ? ":memory:" : connection_file_name(db),
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, diag) &&
        prepare_tables(db, diag) && (in_memory || check_on_opening(db, diag)))
        return db;
    db_close(db);
    return NULL;
}

struct db *db_open_in_memory(struct diag *diag)
{
    struct db *db = db_open(NULL, DB_WRITE, diag);
    if (db)
        db->stays_in_memory = true;
    return db;
}

const char *db_path(const struct db *db)
{
    return db->path;
}

/* A statement that has returned a row keeps its lock, even across transactions, until it is finalised. */
bool db_try_read_lock(struct db *db)
{
    struct diag unused; /* the next read will meet any other error too, and say why */
    connection_wait_for_locks(db, false);
    sql_begin(db, DB_READ);
    if (!db->failed && sqlite3_prepare_v2(db->handle, "SELECT 1 FROM main.sqlite_master", -1,
                                          &db->lock_holder, NULL) == SQLITE_OK)
        sqlite3_step(db->lock_holder);
    const bool is_locked = (sqlite3_errcode(db->handle) & 0xff) == SQLITE_BUSY;
    if (is_locked)
        db_release_read_lock(db);
    sql_end(db, &unused);
    connection_wait_for_locks(db, true);
    return !is_locked;
}

void db_release_read_lock(struct db *db)
{
    sqlite3_finalize(db->lock_holder);
    db->lock_holder = NULL;
}

bool db_has_grown(struct db *db)
{
    struct diag unused; /* the next read will meet the error too, and say why */
    if (!db->path || db->is_foreign)
        return false;
    if (db->is_absent)
        return inspect_file(db->path, &unused) == FILE_OURS;
    connection_wait_for_locks(db, false);
    sql_begin(db, DB_READ);
    const bool has_grown = count_rows_ever_stored(db) > db->rows_at_open;
    const bool ok = sql_end(db, &unused);
    connection_wait_for_locks(db, true);
    return ok && has_grown;
}
