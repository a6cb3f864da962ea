/* Private to db/: statements with a sticky error. After the first failure every call does nothing
 * and every query is empty, so code reads straight down and asks once, in sql_end(). */
#pragma once

#include <sqlite3.h>
#include <stdint.h>

#include "db/db.h"
#include "db/vector.h"

/* For UPDATE FROM. The Makefile checks for sqlite3_deserialize(), which is optional before 3.36. */
#if SQLITE_VERSION_NUMBER < 3033000
#error "benchtop needs SQLite 3.33 or later"
#endif

struct prepared {
    const char *sql;
    sqlite3_stmt *statement;
};

struct db {
    sqlite3 *handle;
    const char *path;   /* for messages */
    struct arena arena; /* lives as long as the connection */
    VEC(struct prepared) prepared;
    VEC(const char **) test_names; /* by block, once read */

    bool is_foreign;   /* somebody else's file, opened read-only */
    bool is_lnt;       /* an LNT instance's file, which can only be merged */
    struct file *file; /* that it was opened from, to find the profiles beside it */
    int64_t patience,
        impatience; /* for a file whose pages went unchecked: work allowed, and done, in a transaction */

    void (*vet)(struct db *db); /* may be NULL; runs before the first write, which it can fail */
    int64_t arrivals;           /* the runs and recordings that a cache had ever taken when it was opened */

    bool is_fleeting; /* it will never be a file, so nothing in it is worth compressing */
    bool is_absent;   /* `path` held nothing, and an empty cache in memory stands in */
    bool is_unusable;
    bool failed;
    struct diag failure;
    bool (*watcher)(void *context);
    void *watcher_context;
};

struct argument {
    int type; /* SQLITE_INTEGER, SQLITE_TEXT, SQLITE_BLOB or SQLITE_NULL */
    int64_t integer;
    struct bytes bytes; /* borrowed until the statement is done */
};

struct argument sql_integer(int64_t integer);
struct argument sql_text(const char *text); /* NULL is NULL */
struct argument sql_blob(struct bytes bytes);

/* Prepares a statement, once for each string literal, and binds as many of the arguments as it takes. */
#define QUERY(db, ...) SQL_QUERY(db, __VA_ARGS__, (struct argument){0})
#define SQL_QUERY(db, sql, ...) sql_query(db, sql, (const struct argument[]){__VA_ARGS__})
sqlite3_stmt *sql_query(struct db *db, const char *sql, const struct argument *arguments);

/* Moves to the next row; false after the last. */
bool sql_step(struct db *db, sqlite3_stmt *statement);

/* The integer that a query starts with; 0 if it has no row. */
int64_t sql_first(struct db *db, sqlite3_stmt *statement);

/* Runs an INSERT and gives the new row's id. */
int64_t sql_insert(struct db *db, sqlite3_stmt *statement);

/* Runs statements that take no arguments and give no rows. */
void sql_script(struct db *db, const char *sql);

char *sql_column_text(struct arena *arena, sqlite3_stmt *statement, int column); /* "" for NULL */
struct bytes sql_column_blob(sqlite3_stmt *statement, int column);

/* Of a column that holds an enumeration with `count` members. Any other value is damage. */
uint32_t sql_column_choice(struct db *db, sqlite3_stmt *row, int column, uint32_t count);
/* until the next step */

/* A column as it is, until the next step. */
struct argument sql_column(sqlite3_stmt *statement, int column);

/* Whether it is UTF-8 without a zero byte. A zero byte must follow it. */
bool sql_is_text(const char *text, size_t size);

/* A name from a file, as part of a statement. Such a statement must live in the connection's arena. */
const char *sql_quote(struct db *db, const char *name);

/* The first failure stands. */
PRINTF_LIKE(3, 4) void sql_fail(struct db *db, struct location at, const char *format, ...);
void sql_fail_damaged(struct db *db, const char *what);

/* False once anything has failed, or the watcher has cancelled. */
bool sql_proceed(struct db *db);

/* Every public function of db/ is one transaction. Ending it commits, or rolls back and explains. */
void sql_begin(struct db *db, enum db_access access);
bool sql_end(struct db *db, struct diag *diag);
