/* The checks of check.h that look at what the tables hold. */
#include "db/check.h"

#include <math.h>
#include <string.h>

#include "db/read/scan.h"
#include "src/import/sink.h"

struct column {
    const char *name;
    int type;
    bool is_required;
};

static void fail_column(struct db *db, const char *table, const char *column, const char *fault)
{
    if (db->path) /* else it is a bundle in the making */
        sql_fail_damaged(db, arena_printf(&db->arena, "%s.%s %s", table, column, fault));
    else
        sql_fail(db, NOWHERE, "the bundle would be refused: %s.%s %s", table, column, fault);
}

/* A source is a file's name, which may be any bytes. */
static void check_cell(struct db *db, const char *table, const struct column *column, sqlite3_value *value)
{
    const int type = sqlite3_value_type(value);
    const char *text = type == SQLITE_TEXT ? (const char *)sqlite3_value_text(value) : NULL;
    if (type != column->type && (type != SQLITE_NULL || column->is_required))
        fail_column(db, table, column->name, "has a value of the wrong type");
    else if (text && !sql_is_text(text, (size_t)sqlite3_value_bytes(value)) &&
             !text_equal(column->name, "source"))
        fail_column(db, table, column->name, "has text that is not UTF-8");
}

/* False for a table of nothing but ids and blobs, which it would take long to go through. */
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
        *PUSH(arena, &names) = sql_quote(db, name);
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

static void check_references(struct db *db, const char *table)
{
    sqlite3_stmt *row =
        QUERY(db, "SELECT \"from\", \"table\" FROM pragma_foreign_key_list(?)", sql_text(table));
    while (sql_step(db, row)) {
        const char *column = sql_column_text(&db->arena, row, 0);
        const char *sql = arena_printf(&db->arena,
                                       "SELECT 1 FROM (SELECT DISTINCT %s AS id FROM %s) WHERE id NOTNULL "
                                       "AND id NOT IN (SELECT id FROM %s)",
                                       column, table, sql_column_text(&db->arena, row, 1));
        if (sql_first(db, QUERY(db, sql)))
            fail_column(db, table, column, "refers to a row that is missing");
    }
}

#define AN_ID "BETWEEN 1 AND 1 << 48"
#define A_COUNT "BETWEEN 0 AND 1 << 40"
#define A_TIME "BETWEEN -(1 << 40) AND 1 << 40"

/* What readers rely on, beyond types. ?1 is the limit for names. */
static const struct bound {
    const char *table, *column, *condition;
} bounds[] = {
    {"machine", "id", "id " AN_ID},
    {"machine", "name", "length(name) BETWEEN 1 AND ?1"},
    {"orders", "id", "id " AN_ID},
    {"orders", "label", "length(label) <= ?1"},
    {"run", "id", "id " AN_ID},
    {"run", "time", "time " A_TIME},
    {"run", "tests", "tests " A_COUNT},
    {"run", "samples", "samples " A_COUNT},
    {"parameter", "scope", "scope BETWEEN 0 AND 1"},
    {"test", "id", "id BETWEEN 1 AND (1 << 29) - 1"},
    {"test", "name", "length(name) <= ?1"},
    {"quantity", "metric", "length(metric) <= ?1"},
    {"quantity", "better", "better BETWEEN 0 AND 2"},
    {"quantity", "exactness", "exactness BETWEEN 0 AND 2"},
    {"quantity", "standing", "standing BETWEEN 0 AND 2"},
    {"vector", "block", "block BETWEEN 0 AND (1 << 20) - 1"},
    {"binaries", "block", "block BETWEEN 0 AND (1 << 20) - 1"},
    {"recording", "id", "id " AN_ID " AND id IN (SELECT recording_id FROM recording_bytes)"},
    {"recording", "machine", "length(machine) <= ?1"},
    {"recording", "orders", "length(orders) <= ?1"},
    {"recording", "test", "length(test) <= ?1"},
    {"recording", "functions", "functions " A_COUNT},
    {"recording", "traces", "traces " A_COUNT},
    {"recording", "spans", "spans " A_COUNT},
    {"recording_bytes", "size", "size BETWEEN 1 AND 1 << 30"},
    {"recording_bytes", "bytes", "typeof(bytes) = 'blob' AND length(bytes) <= size"},
    {"note", "time", "time " A_TIME},
    {"commits", "depth", "depth " A_COUNT},
    {"commits", "time", "time " A_TIME},
};

/* The time that it takes to apply them grows with the square of their number. */
static void check_settings(struct db *db)
{
    enum { MAX_SETTINGS = 5000, MAX_RENAMES = 16 };
    if (sql_first(db, QUERY(db, "SELECT count(*) FROM setting")) > MAX_SETTINGS)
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
    for (const struct bound *bound = bounds; bound < bounds + COUNT_OF(bounds); bound++) {
        const char *sql =
            arena_printf(&db->arena, "SELECT 1 FROM %s WHERE NOT (%s)", bound->table, bound->condition);
        if (sql_first(db, QUERY(db, sql, sql_integer(NAME_LIMIT))))
            fail_column(db, bound->table, bound->column, "has a value out of range");
    }
    check_settings(db);
}

/* After the last item. No vector is empty. */
static bool ended_well(const struct unpacking *from)
{
    return from->next_slot > 0 && !from->damaged;
}

/* Each slot must be a test's. The centres are redundant, so they show most damage to a sample too. */
static bool is_sound_vector(struct db *db, struct arena *arena, sqlite3_stmt *row)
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
        const double due = measurement_centre(&item);
        if (isnan(due) ? !isnan(centre) : !(fabs(centre - due) <= 1e-9 * fabs(due)))
            return false;
    }
    return ended_well(&rest) && !centres.rest.size;
}

static bool are_sound_hashes(struct db *db, sqlite3_stmt *row)
{
    struct unpacking rest = {.rest = sql_column_blob(row, 1)};
    uint32_t slot;
    for (const char *hash; unpack_binary(&rest, &slot, &hash);) {
        scan_test_name(db, (uint32_t)sqlite3_column_int(row, 0) * BLOCK_TESTS + slot);
        if (!sql_is_text(hash, strlen(hash)))
            return false;
    }
    return ended_well(&rest);
}

void check_vectors(struct db *db)
{
    if (sql_first(
            db,
            QUERY(db, "SELECT 1 FROM vector JOIN run ON run.id = run_id JOIN orders ON orders.id = order_id "
                      "JOIN quantity ON quantity.id = quantity_id "
                      "WHERE quantity.machine_id != orders.machine_id")))
        fail_column(db, "vector", "quantity_id", "refers to another machine");
    check_references(db, "vector_samples");
    sqlite3_stmt *row = QUERY(
        db, "SELECT block, centres, measurements FROM vector LEFT JOIN vector_samples ON vector_id = id");
    while (sql_step(db, row)) {
        struct arena arena = {0};
        if (!is_sound_vector(db, &arena, row))
            sql_fail_damaged(db, "a vector of samples");
        arena_release(&arena);
    }
    for (row = QUERY(db, "SELECT block, hashes FROM binaries"); sql_step(db, row);)
        if (!are_sound_hashes(db, row))
            sql_fail_damaged(db, "a vector of hashes");
}
