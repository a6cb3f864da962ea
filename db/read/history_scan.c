#include "db/read/history_scan.h"

#include <math.h>

#include "db/read/scan.h"
#include "db/read/series_index.h"
#include "db/read/variation.h"

enum { CENTRES_AT_ONCE = 4096 }; /* small runs share a transaction, which costs as much as many centres */

struct history_scan {
    struct db *db;
    struct arena *arena;
    struct series_table *series_table;
    struct texts metrics;
    struct series_index index;
    struct variation variation;
    size_t runs_left; /* it goes from the newest to the oldest */
};

struct history_scan *db_history_scan_begin(struct db *db, struct arena *arena, const struct machine *machine,
                                           struct texts metrics, struct series_table *series_table)
{
    struct history_scan *history_scan = NEW(arena, struct history_scan, 1);
    *series_table = (struct series_table){.recent = {machine->runs, machine->runs + machine->run_count}};
    *history_scan = (struct history_scan){.db = db,
                                          .arena = arena,
                                          .series_table = series_table,
                                          .metrics = metrics,
                                          .index.arena = arena,
                                          .variation.index.arena = arena,
                                          .runs_left = machine->run_count};
    return history_scan;
}

size_t db_history_scan_runs_left(const struct history_scan *history_scan)
{
    return history_scan->runs_left;
}

static bool is_wanted(const struct history_scan *history_scan, const struct metric *metric)
{
    for (size_t i = 0; i < history_scan->metrics.count; i++)
        if (metric_is_called(metric, history_scan->metrics.items[i]))
            return true;
    return !history_scan->metrics.count;
}

static void add_vector(struct history_scan *history_scan, struct centre_scan *scan, size_t place)
{
    struct series_table *series_table = history_scan->series_table;
    variation_add_vector(&history_scan->variation, scan);
    for (struct centre centre; scan_next_centre(scan, &centre);) {
        if (isnan(centre.value))
            continue;
        if (!*centre.entry) {
            *PUSH(history_scan->arena, &series_table->series) = (struct series){
                scan_test_name(history_scan->db, centre.test), centre.test, centre.metric,
                .centres = centres_new(history_scan->arena, series_table_run_count(series_table))};
            *centre.entry = (uint32_t)series_table->series.count;
        }
        series_set_centre(&series_table->series.items[*centre.entry - 1], place, centre.metric, centre.value);
    }
}

bool db_history_scan_advance(struct history_scan *history_scan, struct diag *diag)
{
    struct series_table *series_table = history_scan->series_table;
    sql_begin(history_scan->db, DB_READ);
    for (int64_t centres = 0; history_scan->runs_left && centres < CENTRES_AT_ONCE;) {
        const struct run_entry *run = series_table->recent.first + --history_scan->runs_left;
        if (run->is_excluded)
            continue;
        for (struct centre_scan scan = scan_centres(history_scan->db, run, &history_scan->index);
             scan_next_vector(&scan);)
            if (is_wanted(history_scan, scan.metric))
                add_vector(history_scan, &scan, history_scan->runs_left);
        centres += run->test_count;
    }
    if (!history_scan->runs_left) {
        variation_apply(&history_scan->variation, history_scan->arena, series_table);
        sort_items(series_table->series.items, series_table->series.count, sizeof(struct series),
                   compare_series);
    }
    return sql_end(history_scan->db, diag);
}
