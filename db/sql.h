/* Private to db/: SQL statements with a sticky error. After the first failure every call does nothing and
 * every query is empty, so callers need to check only once, in sql_end(). In the SQL, `quantity` is a metric,
 * `standing` its importance, `recording` a profile file, and a column `orders` an order's label. */
#pragma once

#include <sqlite3.h>
#include <stdint.h>

#include "db/db.h"
#include "db/vector.h"

/* For UPDATE FROM. The Makefile checks for sqlite3_deserialize(), which is optional before 3.36. */
#if SQLITE_VERSION_NUMBER < 3033000
#error "benchtop needs SQLite 3.33 or later"
#endif

/* The notes, each with the column `culprit`, which is NULL for none. */
#define NOTES_WITH_CULPRITS "note LEFT JOIN note_culprit USING (machine, orders, test, metric) "

struct prepared {
    const char *sql;
    sqlite3_stmt *statement;
};

struct db {
    sqlite3 *handle;
    sqlite3_stmt *lock_holder; /* see db_try_read_lock(); may be NULL */
    const char *path;          /* for messages */
    struct arena arena;        /* lives as long as the connection */
    VEC(struct prepared) prepared;
    VEC(const char **) test_names; /* the names read so far, as [id / BLOCK_TESTS][id % BLOCK_TESTS] */

    /* For reading only the start of a vector of samples. sql_end() closes the handle, which may be NULL. */
    sqlite3_blob *samples_handle;
    VEC(uint8_t) samples_buffer;

    bool is_foreign;      /* somebody else's file, opened read-only */
    bool is_lnt;          /* an LNT instance's file, which can only be merged */
    struct file *file;    /* the LNT instance's file, to find the profiles beside it */
    bool stays_in_memory; /* the cache will never be a file, so nothing is worth compressing */
    bool is_absent;       /* `path` held nothing, and an empty cache in memory stands in */
    int64_t rows_at_open; /* for db_has_grown(): the count of runs and profile files, deleted ones too */

    int64_t step_limit, steps; /* per transaction, in case a large bundle has an endless table; 0: no limit */
    void (*before_first_write)(struct db *db); /* a check that sql_begin() runs until it passes; or NULL */
    void (*on_begin)(struct db *db, enum db_access access); /* sql_begin() runs this last; or NULL */
    bool (*may_continue)(void *context);                    /* from db_set_cancel_check(); may be NULL */
    void *may_continue_context;

    bool is_unusable;    /* for db_is_unusable(); never cleared */
    bool failed;         /* the current transaction; sql_end() clears this */
    struct diag failure; /* why it failed */
};

/* The value of a statement's parameter. */
struct argument {
    int type; /* SQLITE_INTEGER, SQLITE_FLOAT, SQLITE_TEXT, SQLITE_BLOB or SQLITE_NULL */
    int64_t integer;
    double real;
    struct bytes bytes; /* borrowed until the statement is done */
};

struct argument sql_integer(int64_t integer);
struct argument sql_real(double real);
struct argument sql_text(const char *text); /* NULL gives SQL's NULL */
struct argument sql_blob(struct bytes bytes);

/* Prepares a statement, once for each address of `sql`, and binds as many arguments as the statement takes.
 * The array of arguments ends with a zeroed entry. */
sqlite3_stmt *sql_query(struct db *db, const char *sql, const struct argument *arguments);
#define QUERY(db, ...) SQL_QUERY(db, __VA_ARGS__, (struct argument){0})
#define SQL_QUERY(db, sql, ...) sql_query(db, sql, (const struct argument[]){__VA_ARGS__})

bool sql_step(struct db *db, sqlite3_stmt *statement); /* moves to the next row; false after the last */
#define EXECUTE(db, ...) sql_step(db, QUERY(db, __VA_ARGS__))

/* The first column of a query's first row; 0 or NULL if there is no row. */
int64_t sql_first_int(struct db *db, sqlite3_stmt *statement);
const char *sql_first_text(struct db *db, struct arena *arena, sqlite3_stmt *statement);
#define QUERY_INT(db, ...) sql_first_int(db, QUERY(db, __VA_ARGS__))

/* The first column of every row of a query. */
struct ids VEC_OF(int64_t);
struct ids sql_all_ids(struct db *db, struct arena *arena, sqlite3_stmt *statement);

int64_t sql_insert(struct db *db, sqlite3_stmt *statement); /* runs an INSERT; gives the new row's id */

void sql_script(struct db *db, const char *sql); /* runs statements without arguments or rows */

char *sql_column_text(struct arena *arena, sqlite3_stmt *row, int column); /* "" for NULL */
int64_t sql_column_time(sqlite3_stmt *row, int column);                    /* NO_TIME for NULL */
struct bytes sql_column_blob(sqlite3_stmt *row, int column);               /* valid until the next step */

/* The value of a column that holds an enumeration with `count` members. Any other value fails as damage. */
uint32_t sql_column_enum(struct db *db, sqlite3_stmt *row, int column, uint32_t count);

/* A row's columns as the arguments ?1, ?2 and so on of another statement; valid until the next step. */
enum { MAX_ROW_ARGUMENTS = 16 };
void sql_row_to_arguments(sqlite3_stmt *row, struct argument arguments[static MAX_ROW_ARGUMENTS + 1]);

/* Whether the bytes are UTF-8 without a NUL. A NUL must follow them. */
bool is_valid_text(const char *text, size_t size);

/* Quotes a table or column name from a file. A statement that uses the name must live in `db->arena`. */
const char *sql_quote_name(struct db *db, const char *name);

/* Both fail the transaction; only the first failure is reported. Damage also sets `is_unusable` for good. */
PRINTF_LIKE(3, 4) void sql_fail(struct db *db, struct location at, const char *format, ...);
void sql_fail_damaged(struct db *db, const char *what);

/* Asks `may_continue`, and fails the transaction if the user has cancelled. False after any failure. */
bool sql_may_continue(struct db *db);

/* Every public function of db/ is one transaction. With DB_WRITE, sql_begin() locks the file and runs any
 * `before_first_write`. sql_end() commits, or else rolls back, sets `diag` and returns false. */
void sql_begin(struct db *db, enum db_access access);
bool sql_end(struct db *db, struct diag *diag);
