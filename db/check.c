#include "db/check.h"

#include <math.h>
#include <string.h>

#include "db/connection.h"
#include "db/read/scan.h"
#include "src/import/sink.h"

static bool is_word_character(char c)
{
    return is_letter(c) || is_digit(c) || c == '_';
}

/* Removes comments, and all spaces except one between two words. Works in place. */
static char *compact_sql(char *sql)
{
    char *out = sql;
    bool follows_gap = false;
    for (const char *in = sql; *in;) {
        const size_t gap = starts_with(in, "--") ? strcspn(in, "\n") : strspn(in, BLANKS);
        if (!gap && follows_gap && out > sql && is_word_character(out[-1]) && is_word_character(*in))
            *out++ = ' ';
        if (!gap)
            *out++ = *in++;
        follows_gap = gap;
        in += gap;
    }
    *out = '\0';
    return sql;
}

/* Fails unless `db` defines exactly the tables and indexes of `expected`. SQLite itself refuses a row of
 * sqlite_master whose type and names are not those of its statement. */
static void check_tables_match(struct db *db, struct db *expected)
{
    static const char listing[] = "SELECT type, name, sql FROM sqlite_master";
    static const char lookup[] = "SELECT sql FROM sqlite_master WHERE type = ? AND name = ?";
    struct arena *arena = &expected->arena;
    struct argument columns[MAX_ROW_ARGUMENTS + 1];
    for (sqlite3_stmt *row = QUERY(db, listing); sql_step(db, row);) {
        sql_row_to_arguments(row, columns);
        sqlite3_stmt *wanted = sql_query(expected, lookup, columns);
        const bool is_known = sql_step(expected, wanted);
        if (!is_known || !text_equal(compact_sql(sql_column_text(arena, row, 2)),
                                     compact_sql(sql_column_text(arena, wanted, 0))))
            sql_fail(db, WHOLE_FILE(db->path), "not as benchtop wrote it: the %.10s \"%.60s\" was %s",
                     sql_column_text(arena, row, 0), sql_column_text(arena, row, 1),
                     is_known ? "altered" : "added");
    }
    for (sqlite3_stmt *wanted = QUERY(expected, listing); sql_step(expected, wanted);) {
        sql_row_to_arguments(wanted, columns);
        if (!sql_step(db, sql_query(db, lookup, columns)))
            sql_fail(db, WHOLE_FILE(db->path), "not as benchtop wrote it: the %s \"%s\" is missing",
                     sql_column_text(arena, wanted, 0), sql_column_text(arena, wanted, 1));
    }
}

void check_tables(struct db *db, int64_t format)
{
    if (db->failed)
        return;
    struct db *expected = connection_new(NULL);
    struct diag diag;
    if (connection_open(expected, ":memory:", SQLITE_OPEN_READWRITE, &diag) &&
        connection_migrate(expected, format, &diag))
        check_tables_match(db, expected);
    else
        sql_fail(db, NOWHERE, "%s", diag.text);
    db_close(expected);
}

/* In table_xinfo, `hidden` is 2 or 3 for a generated column. */
void check_no_generated_columns(struct db *db)
{
    sqlite3_stmt *row = QUERY(db, "SELECT t.name, c.name FROM sqlite_master t, pragma_table_xinfo(t.name) c "
                                  "WHERE t.type = 'table' AND t.rootpage AND c.hidden > 1");
    if (sql_step(db, row))
        sql_fail(db, WHOLE_FILE(db->path),
                 "%.60s.%.60s is a generated column, and benchtop runs nothing that a file defines",
                 sql_column_text(&db->arena, row, 0), sql_column_text(&db->arena, row, 1));
}

static const char *next_message_or_ok(struct db *db, sqlite3_stmt *row)
{
    return sql_step(db, row) ? sql_column_text(&db->arena, row, 0) : "ok";
}

/* Skips the NULLs that SQLite 3.40 wrongly reports in pulled_machine, whose key is not its first columns. */
void check_pages(struct db *db, const char *pragma)
{
    static const char false_alarm[] = "NULL value in pulled_machine.";
    sqlite3_stmt *row = QUERY(db, pragma);
    const char *message = next_message_or_ok(db, row);
    if (starts_with(message, false_alarm)) {
        sqlite3_reset(row);
        for (row = QUERY(db, "PRAGMA integrity_check(1000000000)"); starts_with(message, false_alarm);)
            message = next_message_or_ok(db, row);
    }
    sqlite3_reset(row); /* or no table could be dropped */
    const char *last_line = strrchr(message, '\n');
    if (!text_equal(message, "ok"))
        sql_fail_damaged(db, last_line ? last_line + 1 : message);
}

struct column {
    const char *name;
    int type;
    bool is_required;
};

static void fail_column(struct db *db, const char *table, const char *column, const char *problem)
{
    if (db->path) /* only a bundle that is being made has no path */
        sql_fail_damaged(db, arena_printf(&db->arena, "%s.%s %s", table, column, problem));
    else
        sql_fail(db, NOWHERE, "the bundle would be refused: %s.%s %s", table, column, problem);
}

/* Checks a value's type, and that text is UTF-8, except in `source`: a file's name may be any bytes. */
static void check_cell(struct db *db, const char *table, const struct column *column, sqlite3_value *value)
{
    const int type = sqlite3_value_type(value);
    const char *text = type == SQLITE_TEXT ? (const char *)sqlite3_value_text(value) : NULL;
    if (type != column->type && (type != SQLITE_NULL || column->is_required))
        fail_column(db, table, column->name, "has a value of the wrong type");
    else if (text && !is_valid_text(text, (size_t)sqlite3_value_bytes(value)) &&
             !text_equal(column->name, "source"))
        fail_column(db, table, column->name, "has text that is not UTF-8");
}

/* Checks every value but the blobs. Returns false, having checked nothing, for a table that has only an id
 * beside its blobs, since reading such a table would take long. */
static bool check_cells(struct db *db, const char *table)
{
    static const char *const types[] = {
        [SQLITE_INTEGER] = "INTEGER", [SQLITE_FLOAT] = "REAL", [SQLITE_TEXT] = "TEXT"};
    struct arena *arena = &db->arena;
    VEC(struct column) columns = {0};
    struct texts names = {0};
    sqlite3_stmt *row = QUERY(
        db, "SELECT name, type, \"notnull\" FROM pragma_table_info(?) WHERE type != 'BLOB'", sql_text(table));
    while (sql_step(db, row)) {
        const char *name = sql_column_text(arena, row, 0);
        *PUSH(arena, &names) = sql_quote_name(db, name);
        *PUSH(arena, &columns) =
            (struct column){name, find_word(sql_column_text(arena, row, 1), types, COUNT_OF(types)),
                            sqlite3_column_int(row, 2)};
    }
    if (columns.count < 2)
        return false;
    row = QUERY(db, arena_printf(arena, "SELECT %s FROM %s", texts_join(arena, &names, ", "), table));
    while (sql_step(db, row))
        for (size_t i = 0; i < columns.count; i++)
            check_cell(db, table, &columns.items[i], sqlite3_column_value(row, (int)i));
    return true;
}

/* Checks that each foreign key of one column names a row that exists. `column_ranges` has the other keys. */
static void check_references(struct db *db, const char *table)
{
    sqlite3_stmt *row = QUERY(
        db, "SELECT \"from\", \"table\" FROM pragma_foreign_key_list(?) GROUP BY id HAVING count(*) = 1",
        sql_text(table));
    while (sql_step(db, row)) {
        const char *column = sql_column_text(&db->arena, row, 0);
        const char *sql = arena_printf(&db->arena,
                                       "SELECT 1 FROM (SELECT DISTINCT %s AS id FROM %s) WHERE id NOTNULL "
                                       "AND id NOT IN (SELECT id FROM %s)",
                                       column, table, sql_column_text(&db->arena, row, 1));
        if (QUERY_INT(db, sql))
            fail_column(db, table, column, "refers to a row that is missing");
    }
}

#define ID_RANGE "BETWEEN 1 AND 1 << 48"
#define COUNT_RANGE "BETWEEN 0 AND 1 << 40"
#define SQL_INFINITY "9e999"
#define TIME_RANGE "BETWEEN -(1 << 40) AND 1 << 40"

/* The condition that each row must meet, because db/read relies on it. ?1 is MAX_NAME_BYTES. */
static const struct column_range {
    const char *table, *column, *condition;
} column_ranges[] = {
    {"machine", "id", "id " ID_RANGE},
    {"machine", "name", "length(name) BETWEEN 1 AND ?1"},
    {"orders", "id", "id " ID_RANGE},
    {"orders", "label", "length(label) <= ?1"},
    {"run", "id", "id " ID_RANGE},
    {"run", "time", "time " TIME_RANGE},
    {"run", "tests", "tests " COUNT_RANGE},
    {"run", "samples", "samples " COUNT_RANGE},
    {"parameter", "scope", "scope BETWEEN 0 AND 1"},
    {"test", "id", "id BETWEEN 1 AND (1 << 29) - 1"},
    {"test", "name", "length(name) <= ?1"},
    {"quantity", "metric", "length(metric) <= ?1"},
    {"quantity", "better", "better BETWEEN 0 AND 2"},
    {"quantity", "exactness", "exactness BETWEEN 0 AND 2"},
    {"quantity", "standing", "standing BETWEEN 0 AND 2"},
    {"vector", "block", "block BETWEEN 0 AND (1 << 20) - 1"},
    {"binaries", "block", "block BETWEEN 0 AND (1 << 20) - 1"},
    {"recording", "id", "id " ID_RANGE " AND id IN (SELECT recording_id FROM recording_bytes)"},
    {"recording", "machine", "length(machine) <= ?1"},
    {"recording", "orders", "length(orders) <= ?1"},
    {"recording", "test", "length(test) <= ?1"},
    {"recording", "functions", "functions " COUNT_RANGE},
    {"recording", "traces", "traces " COUNT_RANGE},
    {"recording", "spans", "spans " COUNT_RANGE},
    {"recording_bytes", "size", "size BETWEEN 1 AND 1 << 30"},
    {"recording_bytes", "bytes", "typeof(bytes) = 'blob' AND length(bytes) <= size"},
    {"note", "time", "time " TIME_RANGE},
    {"commits", "depth", "depth " COUNT_RANGE},
    {"commits", "time", "time " TIME_RANGE},
    {"run_commit", "hash", "length(hash) <= 64 AND hash NOT GLOB '*[^0-9a-f]*'"},
    {"run_commit", "time", "time " TIME_RANGE},
    {"run_commit", "subject", "length(subject) <= ?1"},
    {"run_commit", "url",
     "length(url) <= ?1 AND (url = '' OR url LIKE 'http://_%' OR url LIKE 'https://_%')"},
    {"note_culprit", "orders",
     "(machine, orders, test, metric) IN (SELECT machine, orders, test, metric FROM note)"},
    {"seen_event", "machine", "length(machine) <= ?1"},
    {"seen_event", "orders", "length(orders) <= ?1"},
    {"bookmark", "key", "length(key) <= ?1"},
    {"search", "id", "id " ID_RANGE},
    {"search", "machine", "length(machine) <= ?1"},
    {"found_change", "test", "length(test) <= ?1"},
    {"found_change", "metric", "length(metric) <= ?1"},
    {"found_change", "is_drift", "is_drift BETWEEN 0 AND 1"},
    {"found_change", "level_before", "abs(level_before) < " SQL_INFINITY},
    {"found_change", "level_after", "abs(level_after) < " SQL_INFINITY},
};

/* Fails on too many settings, since applying them takes quadratic time, or too long a chain of aliases. */
static void check_settings(struct db *db)
{
    enum { MAX_SETTINGS = 5000, MAX_RENAMES = 16 };
    if (QUERY_INT(db, "SELECT count(*) FROM setting") > MAX_SETTINGS)
        sql_fail(db, WHOLE_FILE(db->path), "a bundle may have %d settings, and this has more", MAX_SETTINGS);
    sqlite3_stmt *row =
        QUERY(db,
              "WITH RECURSIVE renamed (machine, name, times) AS (SELECT machine, value, 1 FROM setting "
              "WHERE key = 'alias' UNION SELECT max(r.machine, s.machine), value, times + 1 "
              "FROM renamed r JOIN setting s ON test = name AND +key = 'alias' "
              "AND (r.machine = '' OR +s.machine IN ('', r.machine)) ORDER BY 3 DESC) "
              "SELECT name FROM renamed WHERE times > ? LIMIT 1",
              sql_integer(MAX_RENAMES));
    if (sql_step(db, row))
        sql_fail(db, WHOLE_FILE(db->path),
                 "the aliases of \"%.60s\" go in a circle, or on for more than %d names",
                 sql_column_text(&db->arena, row, 0), MAX_RENAMES);
}

void check_rows(struct db *db)
{
    sqlite3_stmt *row =
        QUERY(db, "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'");
    while (sql_step(db, row)) {
        const char *table = sql_column_text(&db->arena, row, 0);
        if (check_cells(db, table))
            check_references(db, table);
    }
    for (const struct column_range *range = column_ranges; range < column_ranges + COUNT_OF(column_ranges);
         range++) {
        const char *sql =
            arena_printf(&db->arena, "SELECT 1 FROM %s WHERE NOT (%s)", range->table, range->condition);
        if (QUERY_INT(db, sql, sql_integer(MAX_NAME_BYTES)))
            fail_column(db, range->table, range->column, "has a value out of range");
    }
    check_settings(db);
}

/* Whether a vector that has been read to its end was undamaged, and not empty. */
static bool ended_intact(const struct unpacking *from)
{
    return from->next_slot > 0 && !from->damaged;
}

/* Whether a row of block, centres and measurements unpacks, with centres that match the samples, which shows
 * most damage to a sample too. Here and below, a slot that is no known test's fails the transaction. */
static bool is_valid_vector(struct db *db, struct arena *arena, sqlite3_stmt *row)
{
    const struct metric unscaled = {.scale = UNSCALED};
    const uint32_t block = (uint32_t)sqlite3_column_int(row, 0);
    struct unpacking centres = {.rest = sql_column_blob(row, 1)}, rest = {.rest = sql_column_blob(row, 2)};
    struct bytes samples;
    uint32_t slot;
    for (struct measurement item; unpack_measurement(&rest, &item, &samples);) {
        double centre;
        item.metric = &unscaled;
        scan_test_name(db, block * BLOCK_TESTS + item.test);
        if (!unpack_samples(arena, samples, &item) || (!samples.size && item.status == STATUS_PASS) ||
            isinf(item.stddev) || !unpack_centre(&centres, &slot, &centre) || slot != item.test)
            return false;
        const double expected_centre = measurement_centre(&item);
        if (isnan(expected_centre) ? !isnan(centre)
                                   : !(fabs(centre - expected_centre) <= 1e-9 * fabs(expected_centre)))
            return false;
    }
    return ended_intact(&rest) && !centres.rest.size;
}

static bool hashes_unpack_as_utf8(struct db *db, sqlite3_stmt *row)
{
    struct unpacking rest = {.rest = sql_column_blob(row, 1)};
    uint32_t slot;
    for (const char *hash; unpack_binary(&rest, &slot, &hash);) {
        scan_test_name(db, (uint32_t)sqlite3_column_int(row, 0) * BLOCK_TESTS + slot);
        if (!is_valid_text(hash, strlen(hash)))
            return false;
    }
    return ended_intact(&rest);
}

void check_vectors(struct db *db)
{
    if (QUERY_INT(db, "SELECT 1 FROM vector JOIN run ON run.id = run_id JOIN orders ON orders.id = order_id "
                      "JOIN quantity ON quantity.id = quantity_id "
                      "WHERE quantity.machine_id != orders.machine_id"))
        fail_column(db, "vector", "quantity_id", "refers to another machine");
    check_references(db, "vector_samples");
    sqlite3_stmt *row = QUERY(
        db, "SELECT block, centres, measurements FROM vector LEFT JOIN vector_samples ON vector_id = id");
    while (sql_step(db, row)) {
        struct arena arena = {0};
        if (!is_valid_vector(db, &arena, row))
            sql_fail_damaged(db, "a vector of samples");
        arena_release(&arena);
    }
    for (row = QUERY(db, "SELECT block, hashes FROM binaries"); sql_step(db, row);)
        if (!hashes_unpack_as_utf8(db, row))
            sql_fail_damaged(db, "a vector of hashes");
}
