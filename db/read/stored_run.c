#include "db/read/stored_run.h"

#include "db/read/commits.h"
#include "db/read/read_private.h"
#include "db/read/scan.h"

struct copier {
    struct db *db;
    struct arena *arena;
    const struct result_filter *filter;
    struct stored_run copy;
    struct interner ids;   /* the cache's ids: first of the tests in the batch, then of others */
    VEC(uint32_t) numbers; /* of the tests in the batch, in the sequence of `ids` */
};

/* Adds the test to the batch if it is new there, and returns its number in the batch. */
static uint32_t add_test(struct copier *copier, uint32_t id)
{
    const uint32_t index = intern_bytes(copier->arena, &copier->ids, &id, sizeof id);
    if (index == copier->numbers.count)
        *PUSH(copier->arena, &copier->numbers) =
            intern(copier->arena, &copier->copy.batch.tests, scan_test_name(copier->db, id));
    return copier->numbers.items[index];
}

/* The test's number in the batch, or NULL if the batch lacks it. add_test() must not be called later. */
static const uint32_t *find_test(struct copier *copier, uint32_t id)
{
    const uint32_t index = intern_bytes(copier->arena, &copier->ids, &id, sizeof id);
    return index < copier->numbers.count ? &copier->numbers.items[index] : NULL;
}

static bool passes_filter(const struct copier *copier, uint32_t test, const char *metric)
{
    const struct result_filter *filter = copier->filter;
    return !filter || filter->passes(filter->context, scan_test_name(copier->db, test), metric);
}

/* Copies the results that pass the filter, and the hash of each copied test. Sets `is_whole`. */
static void copy_results(struct copier *copier, const struct run_entry *entry)
{
    struct results all = {0}, *kept = &copier->copy.run->results;
    scan_results(copier->db, copier->arena, entry, EVERY_TEST, NULL, &all);
    for (size_t i = 0; i < all.measurements.count; i++) {
        struct measurement *measurement = all.measurements.items[i];
        if (!passes_filter(copier, measurement->test, measurement->metric->name))
            continue;
        measurement->test = add_test(copier, measurement->test);
        *PUSH(copier->arena, &kept->measurements) = measurement;
    }
    for (size_t i = 0; i < all.binaries.count; i++)
        if (passes_filter(copier, all.binaries.items[i].test, NULL))
            add_test(copier, all.binaries.items[i].test);
    for (size_t i = 0; i < all.binaries.count; i++) {
        const uint32_t *test = find_test(copier, all.binaries.items[i].test);
        if (test)
            *PUSH(copier->arena, &kept->binaries) = (struct binary){*test, all.binaries.items[i].hash};
    }
    copier->copy.is_whole =
        kept->measurements.count == all.measurements.count && kept->binaries.count == all.binaries.count;
}

/* Copies the run of `entry` and its tests' parameters, under the entry's names and its machine's metrics. */
static struct stored_run copy_run(struct db *db, struct arena *arena, const struct run_entry *entry,
                                  struct parameters parameters, const struct result_filter *filter)
{
    const struct machine *machine = entry->order->machine;
    struct run *run = NEW(arena, struct run, 1);
    *run = (struct run){machine->name, entry->order->label, .time = entry->time, .parameters = parameters};
    run->commit = scan_run_commit(db, arena, entry->id);
    struct copier copier = {db, arena, filter, .copy = {.run = run, .digest = entry->digest}};
    copier.copy.batch = (struct batch){.source = entry->source, .format = entry->format};
    *PUSH(arena, &copier.copy.batch.runs) = run;
    copy_results(&copier, entry);
    sqlite3_stmt *row = QUERY(db, "SELECT test_id, key, value FROM test_parameter WHERE machine_id = ?",
                              sql_integer(machine->id));
    while (sql_step(db, row)) {
        const uint32_t *test = find_test(&copier, (uint32_t)sqlite3_column_int64(row, 0));
        if (test)
            *PUSH(arena, &run->test_parameters) = (struct test_parameter){
                *test, sql_column_text(arena, row, 1), sql_column_text(arena, row, 2)};
    }
    return copier.copy;
}

struct stored_run read_stored_run(struct db *db, struct arena *arena, int64_t id,
                                  const struct result_filter *filter)
{
    sqlite3_stmt *row = QUERY(db,
                              "SELECT machine_id, name, label, time, source, format, digest FROM run "
                              "JOIN orders ON orders.id = order_id JOIN machine ON machine.id = machine_id "
                              "WHERE run.id = ?",
                              sql_integer(id));
    if (!sql_step(db, row)) {
        sql_fail(db, WHOLE_FILE(db->path), "a run has been replaced or removed meanwhile; try again");
        return (struct stored_run){.run = NEW(arena, struct run, 1)};
    }
    struct machine machine = {.id = sqlite3_column_int64(row, 0), .name = sql_column_text(arena, row, 1)};
    const struct order order = {.label = sql_column_text(arena, row, 2), .machine = &machine};
    const struct run_entry entry = {id,
                                    sql_column_time(row, 3),
                                    sql_column_text(arena, row, 4),
                                    sql_column_text(arena, row, 5),
                                    .order = &order,
                                    .digest = sqlite3_column_int64(row, 6)};
    sqlite3_reset(row);

    struct parameters parameters = {0}; /* unlike scan_run_parameters(), this accepts any scope */
    row = QUERY(db, "SELECT scope, key, value FROM parameter WHERE run_id = ?", sql_integer(id));
    while (sql_step(db, row))
        *PUSH(arena, &parameters) =
            (struct parameter){(enum scope)sqlite3_column_int(row, 0), sql_column_text(arena, row, 1),
                               sql_column_text(arena, row, 2)};
    scan_metrics(db, arena, &machine);
    return copy_run(db, arena, &entry, parameters, filter);
}

/* Copies of the machine's metrics without scales and guessed exactness, which reading the copy adds again. */
static struct metric *unscaled_metrics(struct arena *arena, const struct machine *machine)
{
    struct metric *metrics = NEW(arena, struct metric, machine->metric_count);
    for (size_t i = 0; i < machine->metric_count; i++) {
        metrics[i] = machine->metrics[i];
        metrics[i].scale = UNSCALED;
        if (metrics[i].exactness_source == FROM_GUESS)
            metrics[i].exactness = EXACTNESS_UNKNOWN;
    }
    return metrics;
}

bool db_copy_run(struct db *db, struct arena *arena, const struct run_entry *entry, struct batch *batch,
                 struct diag *diag)
{
    struct machine machine = *entry->order->machine;
    struct run_entry unscaled = *entry;
    machine.metrics = unscaled_metrics(arena, &machine);
    unscaled.order = &(struct order){.label = entry->order->label, .machine = &machine};
    sql_begin(db, DB_READ);
    *batch = copy_run(db, arena, &unscaled, scan_run_parameters(db, arena, entry->id), NULL).batch;
    batch->schemas = scan_schemas(db, arena);
    return sql_end(db, diag);
}

uint64_t db_results_digest(struct db *db, int64_t id)
{
    struct arena arena = {0};
    struct diag unused;
    sql_begin(db, DB_READ);
    const struct stored_run stored = read_stored_run(db, &arena, id, NULL);
    const uint64_t digest = sql_end(db, &unused) ? run_digest(&stored.batch, stored.run) : 0;
    arena_release(&arena);
    return digest;
}
