/* A cursor holds one run at a time, and of that only what the query's equalities leave. */
#include "db/query/samples_table.h"

#include <stdlib.h>

#include "db/query/samples_columns.h"
#include "db/read/scan.h"
#include "src/base/text.h"

/* The columns whose equalities save work, and a guess at how much. A plan has a bit for each. */
enum { KEY_MACHINE, KEY_ORDER, KEY_TEST, KEY_METRIC, KEY_RUN_ID, KEY_COUNT };
static const struct {
    int column;
    double saving;
} keys[KEY_COUNT] = {
    {SAMPLE_MACHINE, 4}, {SAMPLE_ORDER, 200}, {SAMPLE_TEST, 500}, {SAMPLE_METRIC, 4}, {SAMPLE_RUN_ID, 800}};

struct samples {
    sqlite3_vtab base;
    struct db *db;
    const struct machines *machines;
};

/* Zeroed, it lets everything pass. */
struct wanted {
    const char *text;
    bool is_number; /* then "012" may equal 12, which is left for SQLite to decide */
};

struct cursor {
    sqlite3_vtab_cursor base;
    struct arena plan_arena, run_arena;
    struct wanted wanted[KEY_COUNT];
    uint32_t test;
    size_t machine, next_run;
    const struct run_entry *run; /* NULL at the end */
    struct result_list results;  /* of the run */
    size_t result, sample;
};

static int connect_table(sqlite3 *handle, void *samples, int count, const char *const *arguments,
                         sqlite3_vtab **table, char **error)
{
    (void)count;
    (void)arguments;
    (void)error;
    *table = samples;
    return sqlite3_declare_vtab(handle, samples_declaration);
}

static int disconnect_table(sqlite3_vtab *table)
{
    (void)table;
    return SQLITE_OK;
}

/* SQLite checks each row again, so a plan need only not lose any. */
static int plan(sqlite3_vtab *table, sqlite3_index_info *info)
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
            rows /= keys[key].saving;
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

static struct samples *table_of(const struct cursor *cursor)
{
    return (struct samples *)cursor->base.pVtab;
}

static bool may_equal(struct wanted wanted, const char *name)
{
    return !wanted.text || text_equal(wanted.text, name) ||
           (wanted.is_number && strtod(name, NULL) == strtod(wanted.text, NULL));
}

static const struct run_entry *next_run(struct cursor *cursor)
{
    const struct machines *machines = table_of(cursor)->machines;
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

/* Tests and metrics are looked up by name, so only text narrows them. */
static const char *wanted_name(const struct cursor *cursor, size_t key)
{
    return cursor->wanted[key].is_number ? NULL : cursor->wanted[key].text;
}

static bool read_part(struct cursor *cursor, struct diag *diag)
{
    struct db *db = table_of(cursor)->db;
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

static bool read_run(struct cursor *cursor, struct diag *diag)
{
    if (wanted_name(cursor, KEY_TEST) || wanted_name(cursor, KEY_METRIC))
        return read_part(cursor, diag);
    if (!db_read_run(table_of(cursor)->db, &cursor->run_arena, cursor->run, &cursor->results, diag))
        return false;
    if (!cursor->results.count)
        PUSH(&cursor->run_arena, &cursor->results);
    return true;
}

static int fail(struct cursor *cursor, const struct diag *diag)
{
    sqlite3_free(cursor->base.pVtab->zErrMsg);
    cursor->base.pVtab->zErrMsg = sqlite3_mprintf("%s", diag->text);
    return SQLITE_ERROR;
}

/* Goes to the next run that has a row. */
static int advance_run(struct cursor *cursor)
{
    struct diag diag;
    cursor->result = cursor->sample = 0;
    do {
        arena_release(&cursor->run_arena);
        cursor->results = (struct result_list){0};
        cursor->run = next_run(cursor);
        if (cursor->run && !read_run(cursor, &diag))
            return fail(cursor, &diag);
    } while (cursor->run && !cursor->results.count);
    return SQLITE_OK;
}

static int start(sqlite3_vtab_cursor *base, int plan_bits, const char *unused, int count,
                 sqlite3_value **values)
{
    (void)unused;
    (void)count;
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
        cursor->wanted[key] = (struct wanted){arena_copy(&cursor->plan_arena, text), type != SQLITE_TEXT};
    }
    if (!wanted_name(cursor, KEY_TEST))
        return advance_run(cursor);
    struct db *db = table_of(cursor)->db;
    struct diag diag;
    sql_begin(db, DB_READ);
    cursor->test = (uint32_t)scan_test_id(db, wanted_name(cursor, KEY_TEST));
    if (!sql_end(db, &diag))
        return fail(cursor, &diag);
    return cursor->test ? advance_run(cursor) : SQLITE_OK;
}

static int advance(sqlite3_vtab_cursor *base)
{
    struct cursor *cursor = (struct cursor *)base;
    const struct measurement *measurement = cursor->results.items[cursor->result].measurement;
    if (measurement && ++cursor->sample < measurement->samples.count)
        return SQLITE_OK;
    cursor->sample = 0;
    return ++cursor->result < cursor->results.count ? SQLITE_OK : advance_run(cursor);
}

static int is_at_end(sqlite3_vtab_cursor *base)
{
    return !((struct cursor *)base)->run;
}

static int give_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int column)
{
    const struct cursor *cursor = (struct cursor *)base;
    samples_give(context, (enum sample_column)column, cursor->run, cursor->results.items[cursor->result],
                 cursor->sample);
    return SQLITE_OK;
}

/* Without xCreate, the table exists under the module's name, and nothing is written for it. */
void samples_table_offer(struct db *db, const struct machines *machines)
{
    static const sqlite3_module module = {.xConnect = connect_table,
                                          .xBestIndex = plan,
                                          .xDisconnect = disconnect_table,
                                          .xOpen = open_cursor,
                                          .xClose = close_cursor,
                                          .xFilter = start,
                                          .xNext = advance,
                                          .xEof = is_at_end,
                                          .xColumn = give_column};
    struct samples *samples = NEW(&db->arena, struct samples, 1);
    *samples = (struct samples){.db = db, .machines = machines};
    if (sqlite3_create_module(db->handle, "samples", &module, samples) != SQLITE_OK)
        out_of_memory();
}
