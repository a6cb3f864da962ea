#include "db/sql.h"

#include <stdio.h>
#include <string.h>

void sql_fail(struct db *db, struct location at, const char *format, ...)
{
    if (db->failed)
        return;
    char text[sizeof db->failure.text];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    diag_set(&db->failure, at, "%s", text);
    db->failed = true;
}

void sql_fail_damaged(struct db *db, const char *what)
{
    sql_fail(db, WHOLE_FILE(db->path),
             "the cache is damaged (%s); restore it from a backup, or import into a new --db", what);
}

static void check(struct db *db, int result)
{
    if (result == SQLITE_CORRUPT || result == SQLITE_NOTADB)
        sql_fail_damaged(db, sqlite3_errmsg(db->handle));
    else if (result == SQLITE_BUSY)
        sql_fail(db, WHOLE_FILE(db->path), "another program is keeping the cache locked; try again later");
    else if (result == SQLITE_READONLY)
        sql_fail(db, WHOLE_FILE(db->path), "the cache or its folder is read-only");
    else if (result != SQLITE_OK && result != SQLITE_ROW && result != SQLITE_DONE)
        sql_fail(db, WHOLE_FILE(db->path), "%s", sqlite3_errmsg(db->handle));
}

struct argument sql_integer(int64_t integer)
{
    return (struct argument){.type = SQLITE_INTEGER, .integer = integer};
}

struct argument sql_text(const char *text)
{
    return (struct argument){.type = text ? SQLITE_TEXT : SQLITE_NULL,
                             .bytes = {(const uint8_t *)text, text ? strlen(text) : 0}};
}

struct argument sql_blob(struct bytes bytes)
{
    return (struct argument){.type = SQLITE_BLOB, .bytes = bytes};
}

static int bind(sqlite3_stmt *statement, int index, const struct argument *argument)
{
    const struct bytes bytes = argument->bytes;
    if (argument->type == SQLITE_INTEGER)
        return sqlite3_bind_int64(statement, index, argument->integer);
    if (argument->type == SQLITE_TEXT)
        return sqlite3_bind_text64(statement, index, (const char *)bytes.data, bytes.size, SQLITE_STATIC,
                                   SQLITE_UTF8);
    return sqlite3_bind_blob64(statement, index, bytes.data, bytes.size,
                               SQLITE_STATIC); /* no data binds NULL */
}

static sqlite3_stmt *prepare(struct db *db, const char *sql)
{
    for (size_t i = 0; i < db->prepared.count; i++)
        if (db->prepared.items[i].sql == sql)
            return db->prepared.items[i].statement;
    sqlite3_stmt *statement = NULL;
    check(db, sqlite3_prepare_v3(db->handle, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, NULL));
    if (statement)
        *PUSH(&db->arena, &db->prepared) = (struct prepared){sql, statement};
    return statement;
}

sqlite3_stmt *sql_query(struct db *db, const char *sql, const struct argument *arguments)
{
    sqlite3_stmt *statement = db->failed ? NULL : prepare(db, sql);
    sqlite3_reset(statement);
    for (int i = 0; statement && arguments[i].type; i++)
        check(db, bind(statement, i + 1, &arguments[i]));
    return statement;
}

bool sql_step(struct db *db, sqlite3_stmt *statement)
{
    const int result = db->failed ? SQLITE_DONE : sqlite3_step(statement);
    check(db, result);
    return result == SQLITE_ROW;
}

int64_t sql_first(struct db *db, sqlite3_stmt *statement)
{
    const int64_t value = sql_step(db, statement) ? sqlite3_column_int64(statement, 0) : 0;
    sqlite3_reset(statement);
    return value;
}

int64_t sql_insert(struct db *db, sqlite3_stmt *statement)
{
    sql_step(db, statement);
    return sqlite3_last_insert_rowid(db->handle);
}

void sql_script(struct db *db, const char *sql)
{
    if (!db->failed)
        check(db, sqlite3_exec(db->handle, sql, NULL, NULL, NULL));
}

char *sql_column_text(struct arena *arena, sqlite3_stmt *statement, int column)
{
    const char *text = (const char *)sqlite3_column_text(statement, column);
    return arena_copy(arena, text ? text : "");
}

struct bytes sql_column_blob(sqlite3_stmt *statement, int column)
{
    const uint8_t *data = sqlite3_column_blob(statement, column);
    return (struct bytes){data, (size_t)sqlite3_column_bytes(statement, column)};
}

void db_watch(struct db *db, bool (*watcher)(void *context), void *context)
{
    db->watcher = watcher;
    db->watcher_context = context;
}

bool sql_proceed(struct db *db)
{
    if (db->watcher && !db->watcher(db->watcher_context))
        sql_fail(db, NOWHERE, "Cancelled.");
    return !db->failed;
}

void sql_begin(struct db *db, enum db_access access)
{
    /* A writer locks at once: upgrading a read lock later can fail despite the busy timeout. */
    sql_script(db, access == DB_WRITE ? "BEGIN IMMEDIATE" : "BEGIN");
}

bool sql_end(struct db *db, struct diag *diag)
{
    for (size_t i = 0; i < db->prepared.count; i++)
        sqlite3_reset(db->prepared.items[i].statement);
    sql_script(db, "COMMIT");
    if (!db->failed)
        return true;
    sqlite3_exec(db->handle, "ROLLBACK", NULL, NULL, NULL);
    *diag = db->failure;
    db->failed = false;
    return false;
}
