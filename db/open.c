#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "db/sql.h"

enum { APPLICATION_ID = 0x42746f70 /* "Btop" */, BUSY_TIMEOUT_MS = 60000, BUSY_STEP_MS = 10 };

/* Entry N takes a cache from format N to N + 1. A released entry never changes. */
static const char *const migrations[] = {
    (const char *)(const unsigned char[]){
#include "db/schema/001.sql.inc"
        0},
};

enum file_state { FILE_ABSENT, FILE_OURS, FILE_REFUSED };

/* Looks at the header without SQLite, which may write to a database just by opening it. */
static enum file_state inspect(const char *path, struct diag *diag)
{
    static const char magic[] = "SQLite format 3";
    uint8_t header[72] = {0};
    FILE *file = fopen(path, "rb");
    const size_t size = file ? fread(header, 1, sizeof header, file) : 0;
    const int error = !file || ferror(file) ? errno : 0;
    if (file)
        fclose(file);
    const uint32_t id =
        (uint32_t)header[68] << 24 | (uint32_t)header[69] << 16 | (uint32_t)header[70] << 8 | header[71];
    if (error == ENOENT || (!error && !size))
        return FILE_ABSENT;
    if (!error && memcmp(header, magic, sizeof magic) == 0 && id == APPLICATION_ID)
        return FILE_OURS;
    diag_set(diag, WHOLE_FILE(path), "%s",
             error ? strerror(error) : "not a benchtop cache; it was left as it is");
    return FILE_REFUSED;
}

static int64_t read_format(struct db *db)
{
    const int64_t format = sql_first(db, QUERY(db, "PRAGMA user_version"));
    if (format < 0 || format > (int64_t)COUNT_OF(migrations))
        sql_fail(db, WHOLE_FILE(db->path),
                 "the cache has format %lld, from a newer benchtop; this one reads up to format %zu",
                 (long long)format, COUNT_OF(migrations));
    return format;
}

static bool migrate(struct db *db, struct diag *diag)
{
    if (read_format(db) == COUNT_OF(migrations))
        return true;
    sql_begin(db, DB_WRITE);
    /* Read again under the lock: another benchtop may have been quicker. */
    for (int64_t format = read_format(db); !db->failed && format < (int64_t)COUNT_OF(migrations); format++) {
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

/* The journal stays a rollback journal: WAL works neither on NFS homes nor in read-only folders. */
static bool connect(struct db *db, bool in_memory, struct diag *diag)
{
    /* "./" keeps SQLite from reading a name as ":memory:" or as a URI. */
    const char *name =
        in_memory ? ":memory:" : arena_printf(&db->arena, "%s%s", db->path[0] == '/' ? "" : "./", db->path);
    if (sqlite3_open_v2(name, &db->handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
                        NULL) != SQLITE_OK)
        return FAIL(diag, WHOLE_FILE(db->path), "cannot open the cache: %s",
                    strerror(sqlite3_system_errno(db->handle)));
    sqlite3_busy_handler(db->handle, wait_for_lock, db);
    sql_script(db, "PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF");
    return migrate(db, diag);
}

struct db *db_open(const char *path, enum db_access access, struct diag *diag)
{
    const enum file_state state = path ? inspect(path, diag) : FILE_ABSENT;
    if (state == FILE_REFUSED)
        return NULL;
    struct db *db = calloc(1, sizeof *db);
    if (!db)
        out_of_memory();
    db->path = path ? arena_copy(&db->arena, path) : NULL;
    if (connect(db, !path || (state == FILE_ABSENT && access == DB_READ), diag))
        return db;
    db_close(db);
    return NULL;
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
