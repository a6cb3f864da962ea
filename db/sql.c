#include "db/sql.h"

#include <stdio.h>
#include <string.h>

#include "src/base/text.h"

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
    if (db->is_foreign)
        sql_fail(db, WHOLE_FILE(db->path), "the file is damaged (%s); get another copy", what);
    else
        sql_fail(db, WHOLE_FILE(db->path),
                 "the cache is damaged (%s); restore it from a backup, or import into a new --db", what);
}

static const char *why_read_only(const struct db *db)
{
    if (sqlite3_extended_errcode(db->handle) == SQLITE_READONLY_ROLLBACK)
        return "a write to it was cut short; open it once with the program that made it";
    return db->is_foreign ? "the file is open for reading only; `benchtop import` copies it to the cache"
                          : "the cache or its folder is read-only";
}

static void check(struct db *db, int result)
{
    if (result == SQLITE_CORRUPT || result == SQLITE_NOTADB)
        sql_fail_damaged(db, sqlite3_errmsg(db->handle));
    else if (result == SQLITE_INTERRUPT && db->patience)
        sql_fail_damaged(db, "a table has no end");
    else if (result == SQLITE_BUSY)
        sql_fail(db, WHOLE_FILE(db->path), "another program is keeping the %s locked; try again later",
                 db->is_foreign ? "file" : "cache");
    else if (result == SQLITE_READONLY)
        sql_fail(db, WHOLE_FILE(db->path), "%s", why_read_only(db));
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
    for (int i = 0; i < sqlite3_bind_parameter_count(statement) && arguments[i].type; i++)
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

struct argument sql_column(sqlite3_stmt *statement, int column)
{
    const int type = sqlite3_column_type(statement, column);
    if (type == SQLITE_INTEGER)
        return sql_integer(sqlite3_column_int64(statement, column));
    if (type == SQLITE_BLOB)
        return sql_blob(sql_column_blob(statement, column));
    return sql_text((const char *)sqlite3_column_text(statement, column));
}

bool sql_is_text(const char *text, size_t size)
{
    for (const char *end = text + size; text < end;)
        if (*text > 0 && *text < INT8_MAX)
            text++;
        else if (utf8_next(&text) <= 0)
            return false;
    return true;
}

const char *sql_quote(struct db *db, const char *name)
{
    const size_t room = 2 * strlen(name) + sizeof "''";
    return sqlite3_snprintf((int)LESSER(room, INT32_MAX), NEW(&db->arena, char, room), "\"%w\"", name);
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
    db->impatience = 0;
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
