#include "db/copy.h"

#include <string.h>

#include "db/catalog.h"
#include "db/scan.h"

/* The run on a machine that scales nothing, since whoever stores the copy applies the schemas again. */
static const struct run_entry *as_written(struct arena *arena, const struct run_entry *entry)
{
    struct run_entry *run = memcpy(NEW(arena, struct run_entry, 1), entry, sizeof *entry);
    struct order *order = memcpy(NEW(arena, struct order, 1), entry->order, sizeof *order);
    struct machine *machine = memcpy(NEW(arena, struct machine, 1), order->machine, sizeof *machine);
    machine->quantities = NEW(arena, struct quantity, machine->quantity_count);
    for (size_t i = 0; i < machine->quantity_count; i++) {
        machine->quantities[i] = order->machine->quantities[i];
        machine->quantities[i].scale = UNSCALED;
    }
    order->machine = machine;
    run->order = order;
    return run;
}

static uint32_t test_number(struct db *db, struct arena *arena, struct batch *batch, uint32_t test_id)
{
    return intern(arena, &batch->tests, scan_test_name(db, test_id));
}

static void copy_results(struct db *db, struct arena *arena, const struct run_entry *entry,
                         struct batch *batch, struct run *run)
{
    const struct machine *machine = entry->order->machine;

    scan_results(db, arena, as_written(arena, entry), EVERY_TEST, NULL, &run->results);
    for (size_t i = 0; i < run->results.measurements.count; i++) {
        struct measurement *measurement = run->results.measurements.items[i];
        measurement->test = test_number(db, arena, batch, measurement->test);
    }
    for (size_t i = 0; i < run->results.binaries.count; i++)
        run->results.binaries.items[i].test =
            test_number(db, arena, batch, run->results.binaries.items[i].test);
    sqlite3_stmt *row = QUERY(
        db, "SELECT name, key, value FROM test_parameter JOIN test ON test.id = test_id WHERE machine_id = ?",
        sql_integer(machine->id));
    while (sql_step(db, row))
        *PUSH(arena, &run->test_parameters) =
            (struct test_parameter){intern(arena, &batch->tests, sql_column_text(arena, row, 0)),
                                    sql_column_text(arena, row, 1), sql_column_text(arena, row, 2)};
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
    copy_results(db, arena, entry, batch, run);
    return sql_end(db, diag);
}
