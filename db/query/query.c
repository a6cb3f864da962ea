#include "db/query/query.h"

#include <string.h>
#include <strings.h>

#include "db/query/samples_table.h"
#include "src/base/intern.h"

struct user_query {
    struct db *db;
    const char *text;
    sqlite3_stmt *statement;
    struct texts columns;
    const char *refusal; /* why authorize() denied the statement, or NULL */
    bool is_done;
};

/* Whether the pragma is listed as harmless. The list is needed as a pragma may act while being prepared. */
static bool is_read_only_pragma(const char *pragma, const char *argument)
{
    return is_one_of(pragma,
                     "table_info|table_xinfo|table_list|index_list|index_info|index_xinfo|"
                     "foreign_key_list|foreign_key_check|integrity_check|quick_check|function_list") ||
           (!argument &&
            is_one_of(pragma, "application_id|user_version|page_size|page_count|freelist_count"));
}

/* SQLite's authorizer: denies attachments, pragmas and functions that sqlite3_stmt_readonly() lets pass. */
static int authorize(void *context, int action, const char *first, const char *second, const char *database,
                     const char *view)
{
    (void)database, (void)view;
    struct user_query *query = context;
    if (action == SQLITE_ATTACH || action == SQLITE_DETACH)
        query->refusal = "it attaches no other file; name that as a PATH, or with --db";
    else if (action == SQLITE_PRAGMA && !is_read_only_pragma(first, second))
        query->refusal = "of the pragmas, it runs only those that describe or check the cache";
    else if (action == SQLITE_FUNCTION && is_one_of(second, "load_extension|fts3_tokenizer"))
        query->refusal = "it loads no code";
    return query->refusal ? SQLITE_DENY : SQLITE_OK;
}

static struct location location_in_query(const struct user_query *query, const char *at)
{
    struct location location = {"query", 1, 1};
    for (const char *c = query->text; c < at; c++) {
        location.line += *c == '\n';
        location.column = *c == '\n' ? 1 : location.column + !is_utf8_continuation(*c);
    }
    return location;
}

/* Where the last error is in the query's text; NULL if SQLite does not say. */
static const char *error_position(const struct user_query *query)
{
#if SQLITE_VERSION_NUMBER >= 3038000
    const int offset = sqlite3_error_offset(query->db->handle);
    if (offset >= 0 && (size_t)offset <= strlen(query->text))
        return query->text + offset;
#endif
    return text_equal(sqlite3_errmsg(query->db->handle), "incomplete input") ? strchr(query->text, '\0')
                                                                             : NULL;
}

/* A hint to append to SQLite's message, or "". `at` is the position of the error, and may be NULL. */
static const char *advice_for_error(const char *message, const char *at)
{
    if (at && strncasecmp(at, "order", strlen("order")) == 0 && ends_with(message, "syntax error"))
        return "; the column is written \"order\", in double quotes";
    if (at && *at == '"' && starts_with(message, "no such column"))
        return "; if that is text, put it in single quotes";
    return starts_with(message, "no such table") || starts_with(message, "no such column")
               ? "; `benchtop sql --help` lists them"
               : "";
}

static bool fail_refused(const char *reason, struct diag *diag)
{
    return FAIL(diag, NOWHERE, "sql only reads: %s", reason);
}

static bool fail_with_sqlite_error(const struct user_query *query, struct diag *diag)
{
    const char *message = sqlite3_errmsg(query->db->handle), *at = error_position(query);
    if (query->refusal)
        return fail_refused(query->refusal, diag);
    return FAIL(diag, at ? location_in_query(query, at) : WHOLE_FILE("query"), "%s%s", message,
                advice_for_error(message, at));
}

/* Whether `rest` is only blanks, semicolons and comments. */
static bool has_no_statement(const struct user_query *query, const char *rest)
{
    sqlite3_stmt *statement = NULL;
    const bool is_empty =
        sqlite3_prepare_v2(query->db->handle, rest, -1, &statement, NULL) == SQLITE_OK && !statement;
    sqlite3_finalize(statement);
    return is_empty;
}

/* Prepares `query->statement`. Fails unless the text is one read-only statement with columns, and no `?`. */
static bool prepare_one_select(struct user_query *query, struct diag *diag)
{
    const char *rest;
    if (sqlite3_prepare_v2(query->db->handle, query->text, -1, &query->statement, &rest) != SQLITE_OK)
        return fail_with_sqlite_error(query, diag);
    if (!query->statement)
        return FAIL(diag, NOWHERE, "the query is empty");
    if (!has_no_statement(query, rest))
        return FAIL(diag, location_in_query(query, rest + strspn(rest, BLANKS ";")),
                    "a second statement starts here; sql runs one at a time");
    if (sqlite3_bind_parameter_count(query->statement))
        return FAIL(diag, WHOLE_FILE("query"),
                    "a parameter such as ? or $name would be NULL; write its value");
    return (sqlite3_stmt_readonly(query->statement) && sqlite3_column_count(query->statement)) ||
           fail_refused("it runs a SELECT, and nothing that would change a file", diag);
}

static struct texts distinct_column_names(struct arena *arena, sqlite3_stmt *statement)
{
    struct texts names = {0};
    struct interner taken = {0};
    for (int i = 0; i < sqlite3_column_count(statement); i++) {
        const char *stated = sqlite3_column_name(statement, i);
        if (!stated)
            out_of_memory();
        const char *name = arena_copy(arena, stated);
        for (uint32_t repeat = 2; intern(arena, &taken, name) < names.count; repeat++)
            name = arena_printf(arena, "%s:%u", stated, repeat);
        *PUSH(arena, &names) = name;
    }
    return names;
}

struct user_query *db_query_open(struct db *db, struct arena *arena, const struct machines *machines,
                                 const char *text, struct diag *diag)
{
    struct user_query *query = NEW(arena, struct user_query, 1);
    *query = (struct user_query){.db = db, .text = text};
    samples_table_register(db, machines);
    /* Otherwise a misspelt "column" would quietly be text. */
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_DQS_DML, 0, (int *)NULL);
    sqlite3_set_authorizer(db->handle, authorize, query);
    if (!prepare_one_select(query, diag)) {
        db_query_close(query);
        return NULL;
    }
    query->columns = distinct_column_names(arena, query->statement);
    return query;
}

void db_query_close(struct user_query *query)
{
    sqlite3_finalize(query->statement);
    sqlite3_set_authorizer(query->db->handle, NULL, NULL);
}

struct texts db_query_columns(const struct user_query *query)
{
    return query->columns;
}

static const char *blob_literal(struct arena *arena, struct bytes bytes)
{
    static const char digits[] = HEX_DIGITS;
    char *literal = NEW(arena, char, 2 * bytes.size + sizeof "x''"), *out = stpcpy(literal, "x'");
    for (size_t i = 0; i < bytes.size; i++) {
        *out++ = digits[bytes.data[i] >> 4];
        *out++ = digits[bytes.data[i] & 15];
    }
    *out = '\'';
    return literal;
}

static struct datum read_datum(struct arena *arena, sqlite3_stmt *row, int column)
{
    const int type = sqlite3_column_type(row, column);
    if (type == SQLITE_NULL)
        return (struct datum){.kind = DATUM_NULL};
    if (type == SQLITE_FLOAT)
        return (struct datum){DATUM_REAL, .real = sqlite3_column_double(row, column)};
    if (type == SQLITE_INTEGER) {
        const int64_t integer = sqlite3_column_int64(row, column);
        const bool is_flag =
            (integer == 0 || integer == 1) && text_equal(sqlite3_column_decltype(row, column), "BOOLEAN");
        return (struct datum){is_flag ? DATUM_FLAG : DATUM_INTEGER, .integer = integer};
    }
    const struct bytes bytes = sql_column_blob(row, column);
    const bool is_blob = type == SQLITE_BLOB || (bytes.size && memchr(bytes.data, 0, bytes.size));
    return (struct datum){DATUM_TEXT,
                          .text = is_blob ? blob_literal(arena, bytes) : sql_column_text(arena, row, column)};
}

bool db_query_fetch(struct user_query *query, struct arena *arena, size_t max_rows, struct datum_rows *rows,
                    struct diag *diag)
{
    *rows = (struct datum_rows){0};
    while (!query->is_done && rows->count < max_rows) {
        const int result = sqlite3_step(query->statement);
        query->is_done = result != SQLITE_ROW;
        if (query->is_done)
            return result == SQLITE_DONE || fail_with_sqlite_error(query, diag);
        struct datum *row = NEW(arena, struct datum, query->columns.count);
        for (size_t i = 0; i < query->columns.count; i++)
            row[i] = read_datum(arena, query->statement, (int)i);
        *PUSH(arena, rows) = row;
    }
    return true;
}
