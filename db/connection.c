#include "db/connection.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/base/text.h"

enum { APPLICATION_ID = 0x42746f70 /* "Btop" */, APPLICATION_ID_AT = 68 /* in the header */ };
enum { BUSY_TIMEOUT_MS = 60000, BUSY_STEP_MS = 10 };

/* Entry N takes a cache from format N to N + 1. A released entry never changes. An entry only adds tables,
 * so that connection_add_stand_ins() can make an older file readable without writing to it. */
static const char *const migrations[] = {
    (const char *)(const unsigned char[]){
#include "db/schema/001.sql.inc"
        0},
    (const char *)(const unsigned char[]){
#include "db/schema/002.sql.inc"
        0},
};

const int64_t newest_format = COUNT_OF(migrations);

/* Reads with stdio, since SQLite may write to a database just by opening it. */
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
    return db_header_is_sqlite(header) && db_header_number(header, APPLICATION_ID_AT, 4) == APPLICATION_ID;
}

int64_t connection_read_format(struct db *db)
{
    const int64_t format = QUERY_INT(db, "PRAGMA user_version");
    if (format < 0 || format > newest_format)
        sql_fail(db, WHOLE_FILE(db->path),
                 "the %s has format %lld, from a newer benchtop; this one reads up to format %lld",
                 db->is_foreign ? "file" : "cache", (long long)format, (long long)newest_format);
    return format;
}

/* Needs a write transaction. Reads the format under its lock, since another benchtop may have migrated. */
static void run_migrations(struct db *db, int64_t wanted_format)
{
    for (int64_t format = connection_read_format(db); !db->failed && format < wanted_format; format++) {
        sql_script(db, migrations[format]);
        sql_script(db, arena_printf(&db->arena, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                                    APPLICATION_ID, (int)format + 1));
    }
}

bool connection_migrate(struct db *db, int64_t wanted_format, struct diag *diag)
{
    sql_begin(db, DB_WRITE);
    run_migrations(db, wanted_format);
    return sql_end(db, diag);
}

void connection_add_stand_ins(struct db *db, int64_t format)
{
    static const char create[] = "\nCREATE TABLE";
    for (; !db->failed && format < newest_format; format++) {
        struct texts parts = {0};
        const char *rest = migrations[format];
        for (const char *at; (at = strstr(rest, create)); rest = at + strlen(create))
            *PUSH(&db->arena, &parts) = arena_copy_part(&db->arena, rest, (size_t)(at - rest));
        *PUSH(&db->arena, &parts) = rest;
        sql_script(db, texts_join(&db->arena, &parts, "\nCREATE TEMP TABLE"));
    }
}

/* The name of one of the stand-ins; NULL if none is left. */
static const char *find_stand_in(struct db *db)
{
    return sql_first_text(db, &db->arena,
                          QUERY(db, "SELECT name FROM sqlite_temp_master WHERE type = 'table'"));
}

/* Stand-ins hide the file's tables of the same names, so they go as soon as the file has those. A rollback
 * brings them back. */
void connection_replace_stand_ins(struct db *db, enum db_access access)
{
    if (access == DB_READ && connection_read_format(db) < newest_format)
        return;
    for (const char *name; (name = find_stand_in(db));)
        sql_script(db, arena_printf(&db->arena, "DROP TABLE temp.%s", name));
    run_migrations(db, newest_format);
}

/* SQLite's busy handler. Sleeps briefly; returns 0, to give up, after the timeout or if the user cancels. */
static int wait_for_lock(void *context, int tries)
{
    sqlite3_sleep(BUSY_STEP_MS);
    return tries < BUSY_TIMEOUT_MS / BUSY_STEP_MS && sql_may_continue(context);
}

void connection_wait_for_locks(struct db *db, bool waits)
{
    sqlite3_busy_handler(db->handle, waits ? wait_for_lock : NULL, db);
}

struct db *connection_new(const char *path)
{
    struct db *db = calloc(1, sizeof *db);
    if (!db)
        out_of_memory();
    db->path = path ? arena_copy(&db->arena, path) : NULL;
    return db;
}

const char *connection_file_name(struct db *db)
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

bool connection_open(struct db *db, const char *name, int flags, struct diag *diag)
{
    if (sqlite3_open_v2(name, &db->handle, flags | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK) {
        const int error = sqlite3_system_errno(db->handle); /* of SQLite's last, read-only try */
        return FAIL(diag, WHOLE_FILE(db->path), "cannot open the %s: %s", db->is_foreign ? "file" : "cache",
                    error == ENOENT && (flags & SQLITE_OPEN_CREATE)
                        ? "its folder is read-only or full, or cannot be made"
                        : strerror(error));
    }
    connection_wait_for_locks(db, true);
    disable_stored_code(db);
    sql_script(db, "PRAGMA foreign_keys = ON");
    return true;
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
