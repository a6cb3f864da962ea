#include "db/query/samples_table.h"

#include <stdlib.h>

#include "db/read/measurements.h"
#include "db/read/scan.h"
#include "src/base/text.h"

/* In the sequence of `samples_declaration`. */
enum sample_column {
    SAMPLE_MACHINE,
    SAMPLE_ORDER,
    SAMPLE_RUN,
    SAMPLE_TIME,
    SAMPLE_TEST,
    SAMPLE_METRIC,
    SAMPLE_UNIT,
    SAMPLE_BETTER,
    SAMPLE_EXACT,
    SAMPLE_STATUS,
    SAMPLE_HASH,
    SAMPLE_VALUE,
    SAMPLE_STATISTIC,
    SAMPLE_N,
    SAMPLE_STDDEV,
    SAMPLE_IMPORTANCE,
    SAMPLE_COMMIT_TIME,
    SAMPLE_POSITION,
    SAMPLE_NUMBER,
    SAMPLE_RUN_ID,
    SAMPLE_EXCLUDED,
    SAMPLE_KEY,
};

/* `sample_key` names a row in every scan, as its number would not: SQLite joins the scans of an OR by it. */
static const char samples_declaration[] =
    "CREATE TABLE samples (machine TEXT, \"order\" TEXT, run INTEGER, time TEXT, test TEXT, metric TEXT, "
    "unit TEXT, better TEXT, exact BOOLEAN, status TEXT, hash TEXT, value REAL, statistic TEXT, n INTEGER, "
    "stddev REAL, standing TEXT, commit_time TEXT, position INTEGER HIDDEN, sample INTEGER HIDDEN, "
    "run_id INTEGER HIDDEN, excluded BOOLEAN HIDDEN, sample_key TEXT HIDDEN PRIMARY KEY) WITHOUT ROWID";

/* Each return function gives SQLite one cell's value. NULL text, NAN, and giving nothing all mean NULL. */
static void return_text(sqlite3_context *context, const char *text)
{
    sqlite3_result_text(context, text, -1, SQLITE_TRANSIENT); /* NOLINT(performance-no-int-to-ptr) */
}

static void return_time(sqlite3_context *context, int64_t time)
{
    if (time != NO_TIME)
        return_text(context, date_iso(time).text);
}

static void return_measurement_column(sqlite3_context *context, enum sample_column column,
                                      const struct measurement *measurement, size_t sample)
{
    const struct metric *metric = measurement->metric;
    const char *const texts[SAMPLE_KEY] = {
        [SAMPLE_METRIC] = metric->name,
        [SAMPLE_UNIT] = *metric->unit ? metric->unit : NULL,
        [SAMPLE_BETTER] = direction_names[metric->better],
        [SAMPLE_STATUS] = status_names[measurement->status],
        [SAMPLE_STATISTIC] = statistic_names[measurement->statistic],
        [SAMPLE_IMPORTANCE] = importance_names[metric->importance],
    };
    if (column == SAMPLE_VALUE && measurement->samples.count)
        sqlite3_result_double(context, measurement->samples.items[sample]);
    else if (column == SAMPLE_NUMBER && measurement->samples.count)
        sqlite3_result_int64(context, (int64_t)sample + 1);
    else if (column == SAMPLE_EXACT)
        sqlite3_result_int(context, metric->exactness == EXACT);
    else if (column == SAMPLE_N && measurement->statistic && measurement_sample_count(measurement))
        sqlite3_result_int64(context, (int64_t)measurement_sample_count(measurement));
    else if (column == SAMPLE_STDDEV && measurement->statistic)
        sqlite3_result_double(context, measurement->stddev);
    else
        return_text(context, texts[column]);
}

/* Gives a cell of the row for the result's sample of index `sample`. A result without samples has one row. */
static void return_result_column(sqlite3_context *context, enum sample_column column,
                                 const struct run_entry *run, struct result result, size_t sample)
{
    const struct machine *machine = run->order->machine;
    const char *const texts[SAMPLE_KEY + 1] = {
        [SAMPLE_MACHINE] = machine->name,
        [SAMPLE_ORDER] = run->order->label,
        [SAMPLE_TEST] = result.test,
        [SAMPLE_HASH] = result.hash,
    };
    const int64_t integers[SAMPLE_KEY + 1] = {
        [SAMPLE_RUN] = run->number,
        [SAMPLE_POSITION] = run->order - machine->orders + 1,
        [SAMPLE_RUN_ID] = run->id,
    };
    if (texts[column])
        return_text(context, texts[column]);
    else if (integers[column])
        sqlite3_result_int64(context, integers[column]);
    else if (column == SAMPLE_EXCLUDED)
        sqlite3_result_int(context, run->is_excluded);
    else if (column == SAMPLE_TIME || column == SAMPLE_COMMIT_TIME)
        return_time(context, column == SAMPLE_TIME ? run->time : order_commit_time(run->order));
    else if (column == SAMPLE_KEY)
        sqlite3_result_text(context,
                            sqlite3_mprintf("%lld %Q %Q %lld", (long long)run->id, result.test,
                                            result.measurement ? result.measurement->metric->name : NULL,
                                            (long long)sample),
                            -1, sqlite3_free);
    else if (result.measurement)
        return_measurement_column(context, column, result.measurement, sample);
}

/* The columns for which `WHERE column = value` saves work, with a guess at the factor. A plan, which SQLite
 * calls idxNum, has a bit for each of these that the query gives. */
enum { KEY_MACHINE, KEY_ORDER, KEY_TEST, KEY_METRIC, KEY_RUN_ID, KEY_COUNT };
static const struct {
    int column;
    double row_divisor;
} keys[KEY_COUNT] = {
    {SAMPLE_MACHINE, 4}, {SAMPLE_ORDER, 200}, {SAMPLE_TEST, 500}, {SAMPLE_METRIC, 4}, {SAMPLE_RUN_ID, 800}};

struct samples_table {
    sqlite3_vtab base; /* must be first, as SQLite's pointer to it is cast */
    struct db *db;
    const struct machines *machines;
};

/* The value that the query requires of a column. Zeroed, it allows any value. */
struct equality {
    const char *text;
    bool is_number; /* then "012" may equal 12, which is left for SQLite to decide */
};

/* A cursor holds one run at a time, and only the results that the query's equalities allow. */
struct cursor {
    sqlite3_vtab_cursor base; /* must be first too */
    struct arena plan_arena, run_arena;
    struct equality wanted[KEY_COUNT];
    uint32_t test;               /* the id of the wanted test, or EVERY_TEST */
    size_t machine, next_run;    /* indexes */
    const struct run_entry *run; /* NULL at the end */
    struct result_list results;  /* of the run */
    size_t result, sample;       /* indexes of the current row */
};

static int connect_table(sqlite3 *handle, void *samples, int count, const char *const *arguments,
                         sqlite3_vtab **table, char **error)
{
    (void)count, (void)arguments, (void)error;
    *table = samples;
    return sqlite3_declare_vtab(handle, samples_declaration);
}

static int disconnect_table(sqlite3_vtab *table)
{
    (void)table;
    return SQLITE_OK;
}

/* Chooses the equalities to use. SQLite checks each row again, so a plan may let extra rows through. */
static int choose_plan(sqlite3_vtab *table, sqlite3_index_info *info)
{
    (void)table;
    double rows = 1e7;
    for (int key = 0, used = 0; key < KEY_COUNT; key++)
        for (int i = 0; i < info->nConstraint && !(info->idxNum & 1 << key); i++) {
            const struct sqlite3_index_constraint *constraint = &info->aConstraint[i];
            if (!constraint->usable || constraint->op != SQLITE_INDEX_CONSTRAINT_EQ ||
                constraint->iColumn != keys[key].column ||
                !is_one_of(sqlite3_vtab_collation(info, i), "binary"))
                continue;
            info->aConstraintUsage[i].argvIndex = ++used;
            info->idxNum |= 1 << key;
            rows /= keys[key].row_divisor;
        }
    info->estimatedCost = rows;
    info->estimatedRows = (int64_t)rows + 1;
    return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **base)
{
    (void)table;
    struct cursor *cursor = calloc(1, sizeof *cursor);
    *base = (sqlite3_vtab_cursor *)cursor;
    return cursor ? SQLITE_OK : SQLITE_NOMEM;
}

static int close_cursor(sqlite3_vtab_cursor *base)
{
    struct cursor *cursor = (struct cursor *)base;
    arena_release(&cursor->plan_arena);
    arena_release(&cursor->run_arena);
    free(cursor);
    return SQLITE_OK;
}

static struct samples_table *cursor_table(const struct cursor *cursor)
{
    return (struct samples_table *)cursor->base.pVtab;
}

static bool may_equal(struct equality wanted, const char *name)
{
    return !wanted.text || text_equal(wanted.text, name) ||
           (wanted.is_number && strtod(name, NULL) == strtod(wanted.text, NULL));
}

static const struct run_entry *advance_to_matching_run(struct cursor *cursor)
{
    const struct machines *machines = cursor_table(cursor)->machines;
    const char *run_id = cursor->wanted[KEY_RUN_ID].text;
    for (; cursor->machine < machines->count; cursor->machine++, cursor->next_run = 0) {
        const struct machine *machine = machines->items[cursor->machine];
        if (!may_equal(cursor->wanted[KEY_MACHINE], machine->name))
            continue;
        while (cursor->next_run < machine->run_count) {
            const struct run_entry *run = &machine->runs[cursor->next_run++];
            if ((!run_id || strtod(run_id, NULL) == (double)run->id) &&
                may_equal(cursor->wanted[KEY_ORDER], run->order->label))
                return run;
        }
    }
    return NULL;
}

/* The test or metric that the query requires; NULL for any. A number cannot be looked up, so gives NULL. */
static const char *wanted_name(const struct cursor *cursor, size_t key)
{
    return cursor->wanted[key].is_number ? NULL : cursor->wanted[key].text;
}

/* Reads the current run's results for the one test or the one metric that the query requires. */
static bool read_filtered_run(struct cursor *cursor, struct diag *diag)
{
    struct db *db = cursor_table(cursor)->db;
    struct results found = {0};
    sql_begin(db, DB_READ);
    scan_results(db, &cursor->run_arena, cursor->run, cursor->test, wanted_name(cursor, KEY_METRIC), &found);
    for (size_t i = 0; i < found.measurements.count; i++) {
        const struct measurement *measurement = found.measurements.items[i];
        *PUSH(&cursor->run_arena, &cursor->results) =
            (struct result){scan_test_name(db, measurement->test), measurement->hash, measurement};
    }
    if (!found.measurements.count && found.binaries.count && !wanted_name(cursor, KEY_METRIC))
        *PUSH(&cursor->run_arena, &cursor->results) =
            (struct result){scan_test_name(db, found.binaries.items->test), found.binaries.items->hash, NULL};
    return sql_end(db, diag);
}

/* Fills the cursor's results. Unless the query filters them, an empty run gets one blank result. */
static bool read_current_run(struct cursor *cursor, struct diag *diag)
{
    if (wanted_name(cursor, KEY_TEST) || wanted_name(cursor, KEY_METRIC))
        return read_filtered_run(cursor, diag);
    if (!db_read_run(cursor_table(cursor)->db, &cursor->run_arena, cursor->run, &cursor->results, diag))
        return false;
    if (!cursor->results.count)
        PUSH(&cursor->run_arena, &cursor->results);
    return true;
}

static int set_table_error(struct cursor *cursor, const struct diag *diag)
{
    sqlite3_free(cursor->base.pVtab->zErrMsg);
    cursor->base.pVtab->zErrMsg = sqlite3_mprintf("%s", diag->text);
    return SQLITE_ERROR;
}

/* Moves to the next run that has a row, and returns an SQLite result code. */
static int load_next_run(struct cursor *cursor)
{
    struct diag diag;
    cursor->result = cursor->sample = 0;
    do {
        arena_release(&cursor->run_arena);
        cursor->results = (struct result_list){0};
        cursor->run = advance_to_matching_run(cursor);
        if (cursor->run && !read_current_run(cursor, &diag))
            return set_table_error(cursor, &diag);
    } while (cursor->run && !cursor->results.count);
    return SQLITE_OK;
}

/* Moves to the first row for a plan from choose_plan(). `values` has a value for each of the plan's bits. */
static int start_scan(sqlite3_vtab_cursor *base, int plan_bits, const char *unused, int count,
                      sqlite3_value **values)
{
    (void)unused, (void)count;
    struct cursor *cursor = (struct cursor *)base;
    arena_release(&cursor->plan_arena);
    arena_release(&cursor->run_arena);
    *cursor = (struct cursor){.base = *base, .test = EVERY_TEST};
    for (int key = 0; key < KEY_COUNT; key++) {
        if (!(plan_bits & 1 << key))
            continue;
        const int type = sqlite3_value_type(*values);
        const char *text = (const char *)sqlite3_value_text(*values++);
        if (!text)
            return SQLITE_OK; /* nothing equals NULL */
        cursor->wanted[key] = (struct equality){arena_copy(&cursor->plan_arena, text), type != SQLITE_TEXT};
    }
    if (!wanted_name(cursor, KEY_TEST))
        return load_next_run(cursor);
    struct db *db = cursor_table(cursor)->db;
    struct diag diag;
    sql_begin(db, DB_READ);
    cursor->test = (uint32_t)scan_test_id(db, wanted_name(cursor, KEY_TEST));
    if (!sql_end(db, &diag))
        return set_table_error(cursor, &diag);
    return cursor->test ? load_next_run(cursor) : SQLITE_OK;
}

static int next_row(sqlite3_vtab_cursor *base)
{
    struct cursor *cursor = (struct cursor *)base;
    const struct measurement *measurement = cursor->results.items[cursor->result].measurement;
    if (measurement && ++cursor->sample < measurement->samples.count)
        return SQLITE_OK;
    cursor->sample = 0;
    return ++cursor->result < cursor->results.count ? SQLITE_OK : load_next_run(cursor);
}

static int is_at_end(sqlite3_vtab_cursor *base)
{
    return !((struct cursor *)base)->run;
}

static int return_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int column)
{
    const struct cursor *cursor = (struct cursor *)base;
    return_result_column(context, (enum sample_column)column, cursor->run,
                         cursor->results.items[cursor->result], cursor->sample);
    return SQLITE_OK;
}

/* Without xCreate, the table exists under the module's name, and nothing is written for it. */
void samples_table_register(struct db *db, const struct machines *machines)
{
    static const sqlite3_module module = {.xConnect = connect_table,
                                          .xBestIndex = choose_plan,
                                          .xDisconnect = disconnect_table,
                                          .xOpen = open_cursor,
                                          .xClose = close_cursor,
                                          .xFilter = start_scan,
                                          .xNext = next_row,
                                          .xEof = is_at_end,
                                          .xColumn = return_column};
    struct samples_table *samples = NEW(&db->arena, struct samples_table, 1);
    *samples = (struct samples_table){.db = db, .machines = machines};
    if (sqlite3_create_module(db->handle, "samples", &module, samples) != SQLITE_OK)
        out_of_memory();
}
