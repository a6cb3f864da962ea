#include "db/read/history_scan.h"

#include <math.h>

#include "db/read/scan.h"
#include "db/read/series_index.h"
#include "db/read/variation.h"

enum { CENTRES_AT_ONCE = 4096 }; /* small runs share a transaction, which costs as much as many centres */

struct sweep {
    struct db *db;
    struct arena *arena;
    struct lineup *lineup;
    struct texts metrics;
    struct series_index index;
    struct variation variation;
    size_t runs_left; /* it goes from the newest to the oldest */
};

struct sweep *db_sweep_begin(struct db *db, struct arena *arena, const struct machine *machine,
                             struct texts metrics, struct lineup *lineup)
{
    struct sweep *sweep = NEW(arena, struct sweep, 1);
    *lineup = (struct lineup){.recent = {machine->runs, machine->runs + machine->run_count}};
    *sweep = (struct sweep){.db = db,
                            .arena = arena,
                            .lineup = lineup,
                            .metrics = metrics,
                            .index.arena = arena,
                            .variation.index.arena = arena,
                            .runs_left = machine->run_count};
    return sweep;
}

size_t db_sweep_runs_left(const struct sweep *sweep)
{
    return sweep->runs_left;
}

static bool is_wanted(const struct sweep *sweep, const struct quantity *quantity)
{
    for (size_t i = 0; i < sweep->metrics.count; i++)
        if (quantity_is_called(quantity, sweep->metrics.items[i]))
            return true;
    return !sweep->metrics.count;
}

static void add_vector(struct sweep *sweep, struct centre_scan *scan, size_t place)
{
    struct lineup *lineup = sweep->lineup;
    variation_add_vector(&sweep->variation, scan);
    for (struct centre centre; scan_next_centre(scan, &centre);) {
        if (isnan(centre.value))
            continue;
        if (!*centre.entry) {
            *PUSH(sweep->arena, &lineup->series) =
                (struct series){scan_test_name(sweep->db, centre.test), centre.test, centre.quantity,
                                .centres = centres_new(sweep->arena, lineup_run_count(lineup))};
            *centre.entry = (uint32_t)lineup->series.count;
        }
        series_set_centre(&lineup->series.items[*centre.entry - 1], place, centre.quantity, centre.value);
    }
}

bool db_sweep_advance(struct sweep *sweep, struct diag *diag)
{
    struct lineup *lineup = sweep->lineup;
    sql_begin(sweep->db, DB_READ);
    for (int64_t centres = 0; sweep->runs_left && centres < CENTRES_AT_ONCE;) {
        const struct run_entry *run = lineup->recent.first + --sweep->runs_left;
        if (run->is_excluded)
            continue;
        for (struct centre_scan scan = scan_centres(sweep->db, run, &sweep->index); scan_next_vector(&scan);)
            if (is_wanted(sweep, scan.quantity))
                add_vector(sweep, &scan, sweep->runs_left);
        centres += run->test_count;
    }
    if (!sweep->runs_left) {
        variation_apply(&sweep->variation, sweep->arena, lineup);
        sort_items(lineup->series.items, lineup->series.count, sizeof(struct series), compare_series);
    }
    return sql_end(sweep->db, diag);
}
