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
    db->is_unusable = true;
    if (db->is_foreign)
        sql_fail(db, WHOLE_FILE(db->path), "the file is damaged (%s); get another copy", what);
    else
        sql_fail(db, WHOLE_FILE(db->path),
                 "the cache is damaged (%s); restore it from a backup, or import into a new --db", what);
}

/* A message if the error means a locked, read-only, full or failing file; else NULL. */
static const char *explain_unusable_file(const struct db *db, int result)
{
    static const struct {
        int code;                            /* an extended code comes before its primary code */
        const char *for_cache, *for_foreign; /* NULL leaves SQLite's own message */
    } reasons[] = {
        {SQLITE_BUSY, "another program is keeping the cache locked; try again later",
         "another program is keeping the file locked; try again later"},
        {SQLITE_READONLY_ROLLBACK,
         "a write to the cache was cut short, and it is read-only; open it once as a user who may write to "
         "it",
         "a write to it was cut short; open it once with the program that made it, or a cache with --db"},
        {SQLITE_READONLY, "the cache or its folder is read-only",
         "the file is open for reading only; `benchtop import` copies it to the cache"},
        {SQLITE_FULL, "cannot write to the cache: the disk is full", NULL},
        {SQLITE_IOERR_WRITE, "cannot write to the cache: a quota or size limit is reached, or the disk fails",
         NULL},
        {SQLITE_IOERR, "the cache's disk is full or fails", NULL},
        {SQLITE_CANTOPEN,
         "cannot open the journal beside the cache; is the folder read-only, or the disk full?", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(reasons); i++)
        if (reasons[i].code == result || reasons[i].code == sqlite3_extended_errcode(db->handle))
            return db->is_foreign ? reasons[i].for_foreign : reasons[i].for_cache;
    return NULL;
}

/* Fails the transaction if `result` is an error code, and sets `is_unusable` if the file is to blame. */
static void check_result(struct db *db, int result)
{
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE)
        return;
    const char *why = explain_unusable_file(db, result);
    db->is_unusable = db->is_unusable || why;
    if (result == SQLITE_CORRUPT || result == SQLITE_NOTADB)
        sql_fail_damaged(db, sqlite3_errmsg(db->handle));
    else if (result == SQLITE_INTERRUPT && db->step_limit)
        sql_fail_damaged(db, "a table has no end");
    else
        sql_fail(db, WHOLE_FILE(db->path), "%s", why ? why : sqlite3_errmsg(db->handle));
}

bool db_is_unusable(const struct db *db)
{
    return db->is_unusable;
}

struct argument sql_integer(int64_t integer)
{
    return (struct argument){.type = SQLITE_INTEGER, .integer = integer};
}

struct argument sql_real(double real)
{
    return (struct argument){.type = SQLITE_FLOAT, .real = real};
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
    if (argument->type == SQLITE_FLOAT)
        return sqlite3_bind_double(statement, index, argument->real);
    if (argument->type == SQLITE_TEXT)
        return sqlite3_bind_text64(statement, index, (const char *)bytes.data, bytes.size, SQLITE_STATIC,
                                   SQLITE_UTF8);
    /* Without data, this binds NULL. */
    return sqlite3_bind_blob64(statement, index, bytes.data, bytes.size, SQLITE_STATIC);
}

static sqlite3_stmt *prepare_cached(struct db *db, const char *sql)
{
    for (size_t i = 0; i < db->prepared.count; i++)
        if (db->prepared.items[i].sql == sql)
            return db->prepared.items[i].statement;
    sqlite3_stmt *statement = NULL;
    const int result = sqlite3_prepare_v3(db->handle, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, NULL);
    if (result == SQLITE_ERROR && !db->is_foreign) /* a table or column is missing */
        sql_fail_damaged(db, sqlite3_errmsg(db->handle));
    check_result(db, result);
    if (statement)
        *PUSH(&db->arena, &db->prepared) = (struct prepared){sql, statement};
    return statement;
}

sqlite3_stmt *sql_query(struct db *db, const char *sql, const struct argument *arguments)
{
    sqlite3_stmt *statement = db->failed ? NULL : prepare_cached(db, sql);
    sqlite3_reset(statement);
    for (int i = 0; i < sqlite3_bind_parameter_count(statement) && arguments[i].type; i++)
        check_result(db, bind(statement, i + 1, &arguments[i]));
    return statement;
}

bool sql_step(struct db *db, sqlite3_stmt *statement)
{
    const int result = db->failed ? SQLITE_DONE : sqlite3_step(statement);
    check_result(db, result);
    return result == SQLITE_ROW;
}

int64_t sql_first_int(struct db *db, sqlite3_stmt *statement)
{
    const int64_t value = sql_step(db, statement) ? sqlite3_column_int64(statement, 0) : 0;
    sqlite3_reset(statement);
    return value;
}

const char *sql_first_text(struct db *db, struct arena *arena, sqlite3_stmt *statement)
{
    const char *text = sql_step(db, statement) ? sql_column_text(arena, statement, 0) : NULL;
    sqlite3_reset(statement);
    return text;
}

struct ids sql_all_ids(struct db *db, struct arena *arena, sqlite3_stmt *statement)
{
    struct ids ids = {0};
    while (sql_step(db, statement))
        *PUSH(arena, &ids) = sqlite3_column_int64(statement, 0);
    return ids;
}

int64_t sql_insert(struct db *db, sqlite3_stmt *statement)
{
    sql_step(db, statement);
    return sqlite3_last_insert_rowid(db->handle);
}

void sql_script(struct db *db, const char *sql)
{
    if (!db->failed)
        check_result(db, sqlite3_exec(db->handle, sql, NULL, NULL, NULL));
}

char *sql_column_text(struct arena *arena, sqlite3_stmt *row, int column)
{
    const char *text = (const char *)sqlite3_column_text(row, column);
    return arena_copy(arena, text ? text : "");
}

int64_t sql_column_time(sqlite3_stmt *row, int column)
{
    return sqlite3_column_type(row, column) == SQLITE_NULL ? NO_TIME : sqlite3_column_int64(row, column);
}

struct bytes sql_column_blob(sqlite3_stmt *row, int column)
{
    const uint8_t *data = sqlite3_column_blob(row, column);
    return (struct bytes){data, (size_t)sqlite3_column_bytes(row, column)};
}

uint32_t sql_column_enum(struct db *db, sqlite3_stmt *row, int column, uint32_t count)
{
    const int64_t value = sqlite3_column_int64(row, column);
    if (value >= 0 && value < count)
        return (uint32_t)value;
    sql_fail_damaged(db, sqlite3_column_name(row, column));
    return 0;
}

void sql_row_to_arguments(sqlite3_stmt *row, struct argument arguments[static MAX_ROW_ARGUMENTS + 1])
{
    const int count = MIN(sqlite3_column_count(row), MAX_ROW_ARGUMENTS);
    for (int i = 0; i < count; i++) {
        const int type = sqlite3_column_type(row, i);
        arguments[i] = type == SQLITE_INTEGER ? sql_integer(sqlite3_column_int64(row, i))
                       : type == SQLITE_BLOB  ? sql_blob(sql_column_blob(row, i))
                                              : sql_text((const char *)sqlite3_column_text(row, i));
    }
    arguments[count] = (struct argument){0};
}

bool is_valid_text(const char *text, size_t size)
{
    for (const char *end = text + size; text < end;)
        if (*text > 0 && *text < INT8_MAX)
            text++;
        else if (utf8_next(&text) <= 0)
            return false;
    return true;
}

const char *sql_quote_name(struct db *db, const char *name)
{
    const size_t room = 2 * strlen(name) + sizeof "''";
    return sqlite3_snprintf((int)MIN(room, INT32_MAX), NEW(&db->arena, char, room), "\"%w\"", name);
}

void db_set_cancel_check(struct db *db, bool (*may_continue)(void *context), void *context)
{
    db->may_continue = may_continue;
    db->may_continue_context = context;
}

bool sql_may_continue(struct db *db)
{
    if (db->may_continue && !db->may_continue(db->may_continue_context))
        sql_fail(db, NOWHERE, "Cancelled.");
    return !db->failed;
}

void sql_begin(struct db *db, enum db_access access)
{
    db->steps = 0;
    /* A writer locks at once: upgrading a read lock later can fail despite the busy timeout. */
    sql_script(db, access == DB_WRITE ? "BEGIN IMMEDIATE" : "BEGIN");
    if (access == DB_WRITE && db->before_first_write) {
        db->before_first_write(db);
        db->before_first_write = db->failed ? db->before_first_write : NULL;
    }
    if (db->on_begin)
        db->on_begin(db, access);
}

bool sql_end(struct db *db, struct diag *diag)
{
    for (size_t i = 0; i < db->prepared.count; i++)
        sqlite3_reset(db->prepared.items[i].statement);
    sqlite3_blob_close(db->samples_handle);
    db->samples_handle = NULL;
    sql_script(db, "COMMIT");
    if (!db->failed)
        return true;
    sqlite3_exec(db->handle, "ROLLBACK", NULL, NULL, NULL);
    *diag = db->failure;
    db->failed = false;
    return false;
}
