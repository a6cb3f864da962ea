#include "db/read/stored_run.h"

#include <string.h>

#include "db/read/catalog.h"
#include "db/read/read_private.h"
#include "db/read/scan.h"

/* The run on a machine that scales and guesses nothing, since whoever stores the copy does both again. */
static const struct run_entry *as_written(struct arena *arena, const struct run_entry *entry)
{
    struct run_entry *run = memcpy(NEW(arena, struct run_entry, 1), entry, sizeof *entry);
    struct order *order = memcpy(NEW(arena, struct order, 1), entry->order, sizeof *order);
    struct machine *machine = memcpy(NEW(arena, struct machine, 1), order->machine, sizeof *machine);
    machine->metrics = NEW(arena, struct metric, machine->metric_count);
    for (size_t i = 0; i < machine->metric_count; i++) {
        machine->metrics[i] = order->machine->metrics[i];
        machine->metrics[i].scale = UNSCALED;
        if (machine->metrics[i].exactness_source == EXACTNESS_GUESSED)
            machine->metrics[i].exactness = EXACTNESS_UNKNOWN;
    }
    order->machine = machine;
    run->order = order;
    return run;
}

struct copier {
    struct db *db;
    struct arena *arena;
    struct batch *batch;
    struct interner ids;   /* of the tests in the batch, and then of others */
    VEC(uint32_t) numbers; /* in the batch, for each of the former */
};

static uint32_t number_test(struct copier *copier, uint32_t id)
{
    const uint32_t index = intern_bytes(copier->arena, &copier->ids, &id, sizeof id);
    if (index == copier->numbers.count)
        *PUSH(copier->arena, &copier->numbers) =
            intern(copier->arena, &copier->batch->tests, scan_test_name(copier->db, id));
    return copier->numbers.items[index];
}

/* NULL for a test that is not in the batch. After this, no test can be added. */
static const uint32_t *find_test(struct copier *copier, uint32_t id)
{
    const uint32_t index = intern_bytes(copier->arena, &copier->ids, &id, sizeof id);
    return index < copier->numbers.count ? &copier->numbers.items[index] : NULL;
}

static bool passes(const struct copier *copier, const struct result_filter *result_filter, uint32_t test,
                   const char *metric)
{
    return !result_filter ||
           result_filter->passes(result_filter->context, scan_test_name(copier->db, test), metric);
}

static void copy_test_parameters(struct copier *copier, int64_t machine, struct run *run)
{
    struct db *db = copier->db;
    sqlite3_stmt *row = QUERY(db, "SELECT test_id, key, value FROM test_parameter WHERE machine_id = ?",
                              sql_integer(machine));
    while (sql_step(db, row)) {
        const uint32_t *test = find_test(copier, (uint32_t)sqlite3_column_int64(row, 0));
        if (test)
            *PUSH(copier->arena, &run->test_parameters) = (struct test_parameter){
                *test, sql_column_text(copier->arena, row, 1), sql_column_text(copier->arena, row, 2)};
    }
}

/* False if the sieve held something back. */
static bool copy_results(struct copier *copier, const struct run_entry *entry,
                         const struct result_filter *result_filter, struct run *run)
{
    struct results all = {0}, *kept = &run->results;
    scan_results(copier->db, copier->arena, entry, EVERY_TEST, NULL, &all);
    for (size_t i = 0; i < all.measurements.count; i++) {
        struct measurement *measurement = all.measurements.items[i];
        if (!passes(copier, result_filter, measurement->test, measurement->metric->name))
            continue;
        measurement->test = number_test(copier, measurement->test);
        *PUSH(copier->arena, &kept->measurements) = measurement;
    }
    for (size_t i = 0; i < all.binaries.count; i++)
        if (passes(copier, result_filter, all.binaries.items[i].test, NULL))
            number_test(copier, all.binaries.items[i].test);
    for (size_t i = 0; i < all.binaries.count; i++) {
        const uint32_t *test = find_test(copier, all.binaries.items[i].test);
        if (test)
            *PUSH(copier->arena, &kept->binaries) = (struct binary){*test, all.binaries.items[i].hash};
    }
    copy_test_parameters(copier, entry->order->machine->id, run);
    return kept->measurements.count == all.measurements.count && kept->binaries.count == all.binaries.count;
}

/* Only what scan_results() needs, with quantities that no schema has described. */
struct stored_run copy_stored(struct db *db, struct arena *arena, int64_t id,
                              const struct result_filter *result_filter)
{
    struct stored_run copy = {.run = NEW(arena, struct run, 1)};
    struct machine machine = {0};
    *PUSH(arena, &copy.batch.runs) = copy.run;
    sqlite3_stmt *row = QUERY(db,
                              "SELECT machine_id, name, label, time, source, format, digest FROM run "
                              "JOIN orders ON orders.id = order_id JOIN machine ON machine.id = machine_id "
                              "WHERE run.id = ?",
                              sql_integer(id));
    if (!sql_step(db, row)) {
        sql_fail(db, WHOLE_FILE(db->path), "a run has been replaced or removed meanwhile; try again");
        return copy;
    }
    machine.id = sqlite3_column_int64(row, 0);
    copy.run->machine = sql_column_text(arena, row, 1);
    copy.run->order = sql_column_text(arena, row, 2);
    copy.run->time = sqlite3_column_type(row, 3) == SQLITE_NULL ? NO_TIME : sqlite3_column_int64(row, 3);
    copy.batch.source = sql_column_text(arena, row, 4);
    copy.batch.format = sql_column_text(arena, row, 5);
    copy.digest = sqlite3_column_int64(row, 6);
    sqlite3_reset(row);

    row = QUERY(db, "SELECT scope, key, value FROM parameter WHERE run_id = ?", sql_integer(id));
    while (sql_step(db, row))
        *PUSH(arena, &copy.run->parameters) =
            (struct parameter){(enum scope)sqlite3_column_int(row, 0), sql_column_text(arena, row, 1),
                               sql_column_text(arena, row, 2)};
    scan_metrics(db, arena, &machine);
    const struct run_entry entry = {.id = id, .order = &(struct order){.machine = &machine}};
    copy.is_whole = copy_results(&(struct copier){.db = db, .arena = arena, .batch = &copy.batch}, &entry,
                                 result_filter, copy.run);
    return copy;
}

bool db_copy_run(struct db *db, struct arena *arena, const struct run_entry *entry, struct batch *batch,
                 struct diag *diag)
{
    struct run *run = NEW(arena, struct run, 1);
    *run = (struct run){
        .machine = entry->order->machine->name, .order = entry->order->label, .time = entry->time};
    *batch = (struct batch){.source = entry->source, .format = entry->format};
    *PUSH(arena, &batch->runs) = run;
    if (!db_read_schemas(db, arena, &batch->schemas, diag) ||
        !db_read_parameters(db, arena, entry, &run->parameters, diag))
        return false;
    sql_begin(db, DB_READ);
    copy_results(&(struct copier){.db = db, .arena = arena, .batch = batch}, as_written(arena, entry), NULL,
                 run);
    return sql_end(db, diag);
}
