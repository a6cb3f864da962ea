#include "ui/workspace/comparisons.h"

#include <string.h>

#include "db/read/catalog.h"
#include "db/read/series_table.h"
#include "src/analysis/compare/differences.h"
#include "src/analysis/compare/returning_tests.h"
#include "src/model/selection.h"

static const struct run_entry *last_run(struct run_set run_set)
{
    return run_set_runs(run_set).end - 1;
}

/* Gives a run in a bundle's column the parameters that a file gets when it is imported as a column. */
static void add_stored_order(struct arena *arena, const struct run_entry *run, struct parameters *parameters)
{
    const struct order *order = run->stored_order;
    if (!order)
        return;
    *PUSH(arena, parameters) = (struct parameter){SCOPE_MACHINE, "machine", order->machine->name};
    if (!starts_with(run->source, order->label)) /* a label that is only the file's name says nothing */
        *PUSH(arena, parameters) = (struct parameter){SCOPE_RUN, "order", order->label};
}

/* Reads one of the last orders at a time, so that memory does not grow with their number. */
static bool read_and_judge_returning_tests(struct db *db, struct arena *arena, struct comparison *report,
                                           struct texts metrics, struct diag *diag)
{
    const struct run_sets last_orders = last_orders_of_returning_tests(arena, report);
    bool ok = true;
    for (size_t i = 0; ok && i < last_orders.count; i++) {
        const struct run_set pair[] = {report->run_sets[CURRENT], last_orders.items[i]};
        struct arena scratch = {0};
        struct series_table table;
        ok = db_read_series_table(db, &scratch, pair, COUNT_OF(pair), metrics, &table, diag);
        if (ok)
            judge_returning_tests(arena, report, &table);
        arena_release(&scratch);
    }
    return ok;
}

const struct comparison *read_report(struct db *db, struct arena *arena, const struct machine *machine,
                                     const struct run_set stated[ROLE_COUNT], const struct criteria *criteria,
                                     struct texts metrics, bool with_all_columns, struct diag *diag)
{
    const struct run_sets run_sets = report_run_sets(arena, machine, stated, with_all_columns);
    struct parameters parameters[ROLE_COUNT];
    struct series_table table;
    if (!db_read_series_table(db, arena, run_sets.items, run_sets.count, metrics, &table, diag))
        return NULL;
    struct comparison *report = report_judge(arena, &table, criteria);
    if (!read_and_judge_returning_tests(db, arena, report, metrics, diag))
        return NULL;
    report_build_rows(arena, report);
    for (enum role role = CURRENT; role < ROLE_COUNT; role++) {
        if (!run_sets.items[role].order)
            continue;
        if (!db_read_run_parameters(db, arena, last_run(run_sets.items[role]), &parameters[role], diag))
            return NULL;
        add_stored_order(arena, last_run(run_sets.items[role]), &parameters[role]);
        if (role != CURRENT)
            column_list_differences(arena, &report->columns[role], table.name_differences[role],
                                    report->run_sets[CURRENT].order->label, &parameters[role],
                                    &parameters[CURRENT]);
    }
    return report;
}

/* Reads the series of the run sets into a table with its own copy of them. Fails if there are too many. */
static bool read_table(struct db *db, struct arena *arena, struct run_sets run_sets,
                       struct series_table *table, struct diag *diag)
{
    const struct run_set *copy =
        memcpy(NEW(arena, struct run_set, run_sets.count), run_sets.items, run_sets.count * sizeof *copy);
    return check_column_count(run_sets.count, diag) &&
           db_read_series_table(db, arena, copy, run_sets.count, (struct texts){0}, table, diag);
}

struct comparison *read_side_by_side(struct db *db, struct arena *arena, struct run_sets run_sets,
                                     const struct criteria *criteria, struct diag *diag)
{
    struct series_table table;
    return read_table(db, arena, run_sets, &table, diag) ? compare_run_sets(arena, &table, criteria) : NULL;
}

struct comparison *read_parameter_values(struct db *db, struct arena *arena, struct run_set run_set,
                                         const char *parameter, const struct pattern *filter,
                                         const struct criteria *criteria, struct diag *diag)
{
    struct series_table table;
    struct test_parameters parameters;
    if (!read_table(db, arena, (struct run_sets){&run_set, 1, 1}, &table, diag) ||
        !db_read_all_test_parameters(db, arena, last_run(run_set), &parameters, diag))
        return NULL;
    size_t kept = 0;
    for (size_t i = 0; i < table.series.count; i++)
        if (selection_matches(&(struct selection){.filter = filter}, table.series.items[i].test, NULL))
            table.series.items[kept++] = table.series.items[i];
    table.series.count = kept;
    return compare_parameter_values(arena, &table, criteria, &parameters, parameter, diag);
}

/* Lists how the parameters of the column differ from the reference's, if the two are of different machines.
 */
static bool list_machine_differences(struct db *db, struct arena *arena, struct comparison *comparison,
                                     size_t column, struct diag *diag)
{
    const struct run_set own = comparison->run_sets[column],
                         reference = comparison->run_sets[comparison->reference];
    struct parameters before = {0}, after = {0};
    if (own.order->machine != reference.order->machine &&
        (!db_read_run_parameters(db, arena, last_run(reference), &before, diag) ||
         !db_read_run_parameters(db, arena, last_run(own), &after, diag)))
        return false;
    column_list_differences(arena, &comparison->columns[column], NULL, own.order->label, &before, &after);
    return true;
}

bool judge_column(struct db *db, struct arena *arena, struct comparison *comparison, size_t column,
                  struct diag *diag)
{
    if (comparison->parameter) {
        comparison_judge_value(comparison, arena, column);
        return true;
    }
    const struct run_set pair[] = {comparison->run_sets[column], comparison->run_sets[comparison->reference]};
    struct arena scratch = {0};
    struct series_table table;
    const bool ok = list_machine_differences(db, arena, comparison, column, diag) &&
                    db_read_series_table(db, &scratch, pair, COUNT_OF(pair), (struct texts){0}, &table, diag);
    if (ok)
        comparison_judge_runs(comparison, arena, column, &table);
    arena_release(&scratch);
    return ok;
}

bool judge_all_columns(struct db *db, struct arena *arena, struct comparison *comparison, struct diag *diag)
{
    for (size_t i = 0; i < comparison->column_count; i++)
        if (!comparison->columns[i].is_judged && !judge_column(db, arena, comparison, i, diag))
            return false;
    return true;
}
