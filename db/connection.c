#include "db/connection.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "db/check.h"

enum { APPLICATION_ID = 0x42746f70 /* "Btop" */, BUSY_TIMEOUT_MS = 60000, BUSY_STEP_MS = 10 };
enum { SMALL_CACHE = 4 << 20 }; /* bytes that are checked throughout before anyone could notice */

/* Entry N takes a cache from format N to N + 1. A released entry never changes. */
static const char *const migrations[] = {
    (const char *)(const unsigned char[]){
#include "db/schema/001.sql.inc"
        0},
};

const int64_t newest_format = COUNT_OF(migrations);

/* Without SQLite, which may write to a database just by opening it. */
int db_header_read(const char *path, struct db_header *header)
{
    *header = (struct db_header){0};
    FILE *file = fopen(path, "rb");
    if (!file)
        return errno;
    header->size = fread(header->bytes, 1, sizeof header->bytes, file);
    const int error = ferror(file) ? errno : 0;
    fclose(file);
    return error;
}

uint32_t db_header_number(const struct db_header *header, size_t offset, size_t size)
{
    uint32_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | header->bytes[offset + i];
    return number;
}

bool db_header_is_sqlite(const struct db_header *header)
{
    static const char magic[] = "SQLite format 3";
    return memcmp(header->bytes, magic, sizeof magic) == 0;
}

bool db_header_is_ours(const struct db_header *header)
{
    return db_header_is_sqlite(header) && db_header_number(header, 68, 4) == APPLICATION_ID;
}

enum file_state { FILE_ABSENT, FILE_OURS, FILE_REFUSED };

static enum file_state inspect(const char *path, struct diag *diag)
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

int64_t open_format(struct db *db)
{
    const int64_t format = sql_first(db, QUERY(db, "PRAGMA user_version"));
    if (format < 0 || format > newest_format)
        sql_fail(db, WHOLE_FILE(db->path),
                 "the %s has format %lld, from a newer benchtop; this one reads up to format %lld",
                 db->is_foreign ? "file" : "cache", (long long)format, (long long)newest_format);
    return format;
}

bool open_migrate(struct db *db, int64_t wanted, struct diag *diag)
{
    if (open_format(db) == wanted && !db->failed)
        return true;
    sql_begin(db, DB_WRITE);
    /* Read again under the lock: another benchtop may have been quicker. */
    for (int64_t format = open_format(db); !db->failed && format < wanted; format++) {
        sql_script(db, migrations[format]);
        sql_script(db, arena_printf(&db->arena, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                                    APPLICATION_ID, (int)format + 1));
    }
    return sql_end(db, diag);
}

static int wait_for_lock(void *context, int tries)
{
    sqlite3_sleep(BUSY_STEP_MS);
    return tries < BUSY_TIMEOUT_MS / BUSY_STEP_MS && sql_proceed(context);
}

struct db *open_new(const char *path)
{
    struct db *db = calloc(1, sizeof *db);
    if (!db)
        out_of_memory();
    db->path = path ? arena_copy(&db->arena, path) : NULL;
    return db;
}

/* "./" keeps SQLite from reading a name as ":memory:" or as a URI. */
const char *open_file_name(struct db *db)
{
    return arena_printf(&db->arena, "%s%s", db->path[0] == '/' ? "" : "./", db->path);
}

/* No trigger, view, CHECK constraint or virtual table that a file defines may run. The modules that stay
 * serve `benchtop sql`, and evaluate nothing from the file. */
static void disable_stored_code(struct db *db)
{
    const char *kept_modules[] = {"json_each", "json_tree", "dbstat", NULL};
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_drop_modules(db->handle, kept_modules);
    sql_script(db, "PRAGMA trusted_schema = OFF; PRAGMA ignore_check_constraints = ON");
}

bool open_connect(struct db *db, const char *name, int flags, struct diag *diag)
{
    if (sqlite3_open_v2(name, &db->handle, flags | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK) {
        const int error = sqlite3_system_errno(db->handle); /* of its last try, which was only to read */
        return FAIL(diag, WHOLE_FILE(db->path), "cannot open the %s: %s", db->is_foreign ? "file" : "cache",
                    error == ENOENT && (flags & SQLITE_OPEN_CREATE)
                        ? "its folder is read-only or full, or cannot be made"
                        : strerror(error));
    }
    sqlite3_busy_handler(db->handle, wait_for_lock, db);
    disable_stored_code(db);
    sql_script(db, "PRAGMA foreign_keys = ON");
    return true;
}

static int64_t stated_size(struct db *db)
{
    return sql_first(db, QUERY(db, "PRAGMA page_count")) * sql_first(db, QUERY(db, "PRAGMA page_size"));
}

/* Checking a large cache would take many times as long as the write, so there only damage that the write
 * meets stops it. */
static void vet_if_small(struct db *db)
{
    if (stated_size(db) > SMALL_CACHE)
        return;
    check_pages(db, "PRAGMA integrity_check(1)");
    check_vectors(db);
}

static int64_t count_arrivals(struct db *db)
{
    return sql_first(db, QUERY(db, "SELECT total(seq) FROM sqlite_sequence"));
}

/* SQLite would pad a last page that is cut short with zeros. The lock keeps the length still. */
static bool accept_file(struct db *db, struct diag *diag)
{
    sql_script(db, "PRAGMA cell_size_check = ON");
    sql_begin(db, DB_READ);
    const int64_t size = stated_size(db);
    struct stat status;
    if (stat(db->path, &status) == 0 && status.st_size < size)
        sql_fail_damaged(db, "the file was cut off");
    check_no_generated_columns(db);
    db->arrivals = count_arrivals(db);
    db->vet = vet_if_small;
    return sql_end(db, diag);
}

/* The journal stays a rollback journal: WAL works neither on NFS homes nor in read-only folders. */
struct db *db_open(const char *path, enum db_access access, struct diag *diag)
{
    const enum file_state state = path ? inspect(path, diag) : FILE_ABSENT;
    if (state == FILE_REFUSED)
        return NULL;
    struct db *db = open_new(path);
    db->is_absent = state == FILE_ABSENT && access == DB_READ;
    const bool in_memory = !path || db->is_absent;
    if (open_connect(db, in_memory ? ":memory:" : open_file_name(db),
                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, diag) &&
        open_migrate(db, newest_format, diag) && (in_memory || accept_file(db, diag)))
        return db;
    db_close(db);
    return NULL;
}

struct db *db_open_in_memory(struct diag *diag)
{
    struct db *db = db_open(NULL, DB_WRITE, diag);
    if (db)
        db->is_fleeting = true;
    return db;
}

const char *db_path(const struct db *db)
{
    return db->path;
}

bool db_has_grown(struct db *db)
{
    struct diag unused; /* the next read will meet the fault too, and say why */
    if (!db->path || db->is_foreign)
        return false;
    if (db->is_absent)
        return inspect(db->path, &unused) == FILE_OURS;
    sqlite3_busy_handler(db->handle, NULL, NULL);
    sql_begin(db, DB_READ);
    const bool has_grown = count_arrivals(db) > db->arrivals;
    const bool ok = sql_end(db, &unused);
    sqlite3_busy_handler(db->handle, wait_for_lock, db);
    return ok && has_grown;
}

void db_close(struct db *db)
{
    if (!db)
        return;
    for (size_t i = 0; i < db->prepared.count; i++)
        sqlite3_finalize(db->prepared.items[i].statement);
    sqlite3_close(db->handle);
    arena_release(&db->arena);
    free(db);
}
