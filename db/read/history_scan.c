#include "db/read/history_scan.h"

#include <math.h>

#include "db/read/scan.h"
#include "db/read/series_index.h"
#include "db/read/variation.h"

enum { CENTRES_PER_TRANSACTION = 4096 }; /* enough that the cost of a transaction does not matter */

struct history_scan {
    struct db *db;
    struct arena *arena;
    struct series_table *table;
    struct texts metrics; /* the wanted ones; all if empty */
    struct series_index index;
    struct variation variation;
    size_t runs_left;
};

struct history_scan *db_history_scan_begin(struct db *db, struct arena *arena, struct run_set start,
                                           struct texts metrics, struct series_table *table)
{
    struct history_scan *scan = NEW(arena, struct history_scan, 1);
    const struct machine *machine = start.order->machine;
    const struct run_range runs = {run_set_runs(start).first, machine->runs + machine->run_count};
    *table = (struct series_table){.recent = runs};
    *scan = (struct history_scan){db, arena, table, metrics, .runs_left = (size_t)(runs.end - runs.first)};
    scan->index.arena = scan->variation.index.arena = arena;
    return scan;
}

size_t db_history_scan_runs_left(const struct history_scan *scan)
{
    return scan->runs_left;
}

static bool is_wanted_metric(const struct history_scan *scan, const struct metric *metric)
{
    for (size_t i = 0; i < scan->metrics.count; i++)
        if (metric_has_name(metric, scan->metrics.items[i]))
            return true;
    return !scan->metrics.count;
}

/* Adds the current vector's centres to their series, which may be new, and has it examined for variation. */
static void add_vector(struct history_scan *scan, struct centre_scan *centres, size_t run_index)
{
    struct series_table *table = scan->table;
    variation_add_vector(&scan->variation, centres);
    for (struct centre centre; scan_next_centre(centres, &centre);) {
        if (isnan(centre.value))
            continue;
        if (!*centre.entry) {
            *PUSH(scan->arena, &table->series) =
                (struct series){scan_test_name(scan->db, centre.test), centre.test, .metric = centre.metric};
            *centre.entry = (uint32_t)table->series.count;
        }
        struct series *series = &table->series.items[*centre.entry - 1];
        const double value = series_scale_centre(series, centre.metric, centre.value);
        if (!isnan(value))
            sparse_centres_set(scan->arena, &series->chunks, (uint32_t)run_index, value);
    }
}

bool db_history_scan_read_next(struct history_scan *scan, struct diag *diag)
{
    struct series_table *table = scan->table;
    sql_begin(scan->db, DB_READ);
    for (int64_t centre_count = 0; scan->runs_left && centre_count < CENTRES_PER_TRANSACTION;) {
        const struct run_entry *run = table->recent.first + --scan->runs_left;
        if (run->is_excluded)
            continue;
        for (struct centre_scan centres = scan_centres(scan->db, run, &scan->index);
             scan_next_vector(&centres);)
            if (is_wanted_metric(scan, centres.metric))
                add_vector(scan, &centres, (size_t)(run - run->order->machine->runs));
        centre_count += run->test_count;
    }
    if (!scan->runs_left) {
        variation_apply(&scan->variation, scan->arena, table);
        sort_items(table->series.items, table->series.count, sizeof(struct series), compare_series);
    }
    return sql_end(scan->db, diag);
}
