#include "db/read/catalog.h"

#include "db/read/commits.h"
#include "db/read/read_private.h"
#include "db/read/scan.h"
#include "src/model/paired_run.h"

static void read_definitions(struct db *db, struct arena *arena, int64_t suite, struct schema *schema)
{
    VEC(struct metric_definition) definitions = {0};
    sqlite3_stmt *row = QUERY(db,
                              "SELECT metric, title, unit, bigger_is_better, follows_binary, is_label FROM "
                              "definition WHERE suite_id = ?",
                              sql_integer(suite));
    while (sql_step(db, row))
        *PUSH(arena, &definitions) = (struct metric_definition){
            .metric = sql_column_text(arena, row, 0),
            .title = sql_column_text(arena, row, 1),
            .unit = sql_column_text(arena, row, 2),
            .bigger_is_better = sqlite3_column_int(row, 3),
            .follows_binary = sqlite3_column_int(row, 4),
            .is_label = sqlite3_column_int(row, 5),
        };
    schema->definitions = definitions.items;
    schema->count = definitions.count;
}

struct schemas scan_schemas(struct db *db, struct arena *arena)
{
    struct schemas schemas = {0};
    for (sqlite3_stmt *row = QUERY(db, "SELECT id, name, order_fields FROM suite ORDER BY id DESC");
         sql_step(db, row);) {
        struct schema *schema = PUSH(arena, &schemas);
        schema->suite = sql_column_text(arena, row, 1);
        schema->order_fields = sql_column_text(arena, row, 2);
        read_definitions(db, arena, sqlite3_column_int64(row, 0), schema);
    }
    return schemas;
}

bool db_read_schemas(struct db *db, struct arena *arena, struct schemas *schemas, struct diag *diag)
{
    sql_begin(db, DB_READ);
    *schemas = scan_schemas(db, arena);
    return sql_end(db, diag);
}

static const struct paired_run *read_paired_run(struct db *db, struct arena *arena,
                                                const struct run_entry *run)
{
    if (!text_equal(run->format, PAIRS_FORMAT))
        return NULL;
    const struct parameters parameters = scan_run_parameters(db, arena, run->id);
    return paired_run_parse(arena, &parameters);
}

static int compare_run_ids(const void *a, const void *b)
{
    return COMPARE(((const struct run_entry *)a)->id, ((const struct run_entry *)b)->id);
}

/* Gives the machine its orders, each with its runs, for machine_sort_orders() to sort. The
 * query follows two indexes, which is much faster than having SQLite sort each order's runs. */
static void read_orders(struct db *db, struct arena *arena, struct machine *machine)
{
    VEC(struct order) orders = {0};
    VEC(struct run_entry) runs = {0};
    sqlite3_stmt *row =
        QUERY(db,
              "SELECT orders.id, label, run.id, run.time, source, format, tests, samples, digest FROM orders "
              "JOIN run ON order_id = orders.id WHERE machine_id = ? ORDER BY label, digest",
              sql_integer(machine->id));
    while (sql_step(db, row)) {
        if (!orders.count || orders.items[orders.count - 1].id != sqlite3_column_int64(row, 0))
            *PUSH(arena, &orders) =
                (struct order){.id = sqlite3_column_int64(row, 0), .label = sql_column_text(arena, row, 1)};
        orders.items[orders.count - 1].run_count++;
        *PUSH(arena, &runs) = (struct run_entry){
            .id = sqlite3_column_int64(row, 2),
            .time = sql_column_time(row, 3),
            .source = sql_column_text(arena, row, 4),
            .format = sql_column_text(arena, row, 5),
            .test_count = sqlite3_column_int64(row, 6),
            .sample_count = sqlite3_column_int64(row, 7),
            .digest = sqlite3_column_int64(row, 8),
        };
    }
    for (size_t i = 0; i < runs.count; i++)
        runs.items[i].paired = read_paired_run(db, arena, &runs.items[i]);
    for (size_t i = 0, first = 0; i < orders.count; first += orders.items[i++].run_count) {
        sort_items(&runs.items[first], orders.items[i].run_count, sizeof *runs.items, compare_run_ids);
        orders.items[i].runs = &runs.items[first];
        orders.items[i].stored_label = orders.items[i].label;
    }
    machine->orders = orders.items;
    machine->order_count = orders.count;
    scan_order_commits(db, arena, machine);
}

bool db_read_machines(struct db *db, struct arena *arena, struct machines *machines, struct diag *diag)
{
    sql_begin(db, DB_READ);
    const struct schemas schemas = scan_schemas(db, arena);
    *machines = (struct machines){0};
    for (sqlite3_stmt *row = QUERY(db, "SELECT id, name FROM machine ORDER BY name"); sql_step(db, row);) {
        struct machine *machine = NEW(arena, struct machine, 1);
        machine->id = sqlite3_column_int64(row, 0);
        machine->name = sql_column_text(arena, row, 1);
        read_orders(db, arena, machine);
        if (!machine->order_count)
            continue;
        machine_sort_orders(machine, arena);
        struct metric *metrics = scan_metrics(db, arena, machine);
        schemas_complete_metrics(&schemas, arena, metrics, machine->metric_count);
        *PUSH(arena, machines) = machine;
    }
    return sql_end(db, diag);
}

struct parameters scan_run_parameters(struct db *db, struct arena *arena, int64_t run_id)
{
    struct parameters parameters = {0};
    sqlite3_stmt *row =
        QUERY(db, "SELECT scope, key, value FROM parameter WHERE run_id = ? ORDER BY scope, key",
              sql_integer(run_id));
    while (sql_step(db, row))
        *PUSH(arena, &parameters) =
            (struct parameter){sql_column_enum(db, row, 0, SCOPE_COUNT), sql_column_text(arena, row, 1),
                               sql_column_text(arena, row, 2)};
    return parameters;
}

bool db_read_run_parameters(struct db *db, struct arena *arena, const struct run_entry *run,
                            struct parameters *parameters, struct diag *diag)
{
    sql_begin(db, DB_READ);
    *parameters = scan_run_parameters(db, arena, run->id);
    return sql_end(db, diag);
}

bool db_read_test_parameters(struct db *db, struct arena *arena, const struct run_entry *run,
                             uint32_t test_id, struct parameters *parameters, struct diag *diag)
{
    sql_begin(db, DB_READ);
    *parameters = (struct parameters){0};
    sqlite3_stmt *row =
        QUERY(db,
              "SELECT key, value FROM run JOIN orders ON orders.id = order_id "
              "JOIN test_parameter USING (machine_id) WHERE run.id = ? AND test_id = ? ORDER BY key",
              sql_integer(run->id), sql_integer(test_id));
    while (sql_step(db, row))
        *PUSH(arena, parameters) =
            (struct parameter){SCOPE_RUN, sql_column_text(arena, row, 0), sql_column_text(arena, row, 1)};
    return sql_end(db, diag);
}

bool db_read_all_test_parameters(struct db *db, struct arena *arena, const struct run_entry *run,
                                 struct test_parameters *parameters, struct diag *diag)
{
    sql_begin(db, DB_READ);
    *parameters = (struct test_parameters){0};
    sqlite3_stmt *row = QUERY(db,
                              "SELECT test_id, key, value FROM run JOIN orders ON orders.id = order_id "
                              "JOIN test_parameter USING (machine_id) WHERE run.id = ? ORDER BY test_id, key",
                              sql_integer(run->id));
    while (sql_step(db, row))
        *PUSH(arena, parameters) =
            (struct test_parameter){(uint32_t)sqlite3_column_int64(row, 0), sql_column_text(arena, row, 1),
                                    sql_column_text(arena, row, 2)};
    return sql_end(db, diag);
}
