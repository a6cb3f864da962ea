#include "db/read.h"

#include <math.h>

#include "db/scan.h"
#include "db/series_index.h"
#include "src/base/text.h"

enum { RECENT_STOPS = 32, RECENT_RUNS = 96, OTHER_RUNS = 32 };

static void add_side(struct db *db, struct arena *arena, struct series_index *index, struct lineup *lineup,
                     size_t pick)
{
    struct results results = {0};
    const struct run_range runs = pick_runs(lineup->picks[pick]);
    for (const struct run_entry *run = runs.first; run != runs.end; run++)
        if (pick_counts(lineup->picks[pick], run))
            scan_results(db, arena, run, EVERY_TEST, NULL, &results);
    for (size_t i = 0; i < results.measurements.count; i++) {
        struct measurement *measurement = results.measurements.items[i];
        uint32_t *entry = index_entry(index, measurement->quantity, measurement->test);
        if (!*entry) {
            *PUSH(arena, &lineup->series) = (struct series){
                .test = scan_test_name(db, measurement->test),
                .test_id = measurement->test,
                .sides = NEW(arena, struct measurement *, lineup->pick_count),
            };
            *entry = (uint32_t)lineup->series.count;
        }
        struct measurement **side = &lineup->series.items[*entry - 1].sides[pick];
        *side = measurement_pool(arena, *side, measurement);
    }
}

/* A side without values may not know its unit, so one with values is asked first. */
static const struct quantity *leading_quantity(const struct series *series, size_t side_count)
{
    const struct measurement *leader = NULL;
    for (size_t i = 0; i < side_count; i++)
        if (series->sides[i] && (!leader || (!leader->samples.count && series->sides[i]->samples.count)))
            leader = series->sides[i];
    return leader ? leader->quantity : NULL;
}

static struct run_range recent_runs(struct pick last)
{
    const size_t stop = pick_stop(last), first_stop = stop >= RECENT_STOPS ? stop - RECENT_STOPS + 1 : 0;
    struct run_range range = {pick_runs(machine_stop(last.order->machine, first_stop)).first,
                              pick_runs(last).end};
    if (range.end - range.first > RECENT_RUNS)
        range.first = range.end - RECENT_RUNS;
    return range;
}

static void add_other_runs(struct arena *arena, struct lineup *lineup, struct run_range runs)
{
    const struct run_entry *run = runs.end - runs.first > OTHER_RUNS ? runs.end - OTHER_RUNS : runs.first;
    for (; run != runs.end; run++)
        if (lineup_place(lineup, run) == SIZE_MAX)
            *PUSH(arena, &lineup->others) = run;
}

static void add_centres(struct db *db, struct series_index *index, struct lineup *lineup,
                        const struct run_entry *run, size_t place)
{
    bool counts = !run->is_excluded;
    for (size_t pick = 0; pick < lineup->pick_count; pick++)
        counts = counts || pick_counts(lineup->picks[pick], run);
    if (!counts)
        return;
    for (struct centre_scan scan = scan_centres(db, run, index); scan_next_vector(&scan);)
        for (struct centre centre; scan_next_centre(&scan, &centre);)
            if (*centre.entry)
                series_set_centre(&lineup->series.items[*centre.entry - 1], place, centre.quantity,
                                  centre.value);
}

bool db_read_lineup(struct db *db, struct arena *arena, const struct pick *picks, size_t count,
                    struct lineup *lineup, struct diag *diag)
{
    struct arena scratch = {0};
    struct series_index index = {.arena = &scratch};
    *lineup = (struct lineup){.picks = picks, .pick_count = count, .recent = recent_runs(picks[0])};
    const size_t window = (size_t)(lineup->recent.end - lineup->recent.first);
    sql_begin(db, DB_READ);
    for (size_t pick = 0; pick < count; pick++) {
        add_side(db, arena, &index, lineup, pick);
        add_other_runs(arena, lineup, pick_runs(picks[pick]));
    }
    add_other_runs(arena, lineup, machine_earlier_runs(picks->order->machine));
    for (size_t i = 0; i < lineup->series.count; i++) {
        struct series *series = &lineup->series.items[i];
        series->quantity = leading_quantity(series, count);
        series->centres = centres_new(arena, lineup_run_count(lineup));
    }
    for (size_t place = 0; place < lineup_run_count(lineup); place++)
        add_centres(db, &index, lineup,
                    place < window ? lineup->recent.first + place : lineup->others.items[place - window],
                    place);
    sort_items(lineup->series.items, lineup->series.count, sizeof(struct series), compare_series);
    arena_release(&scratch);
    return sql_end(db, diag);
}

bool db_read_history(struct db *db, struct arena *arena, const struct machine *machine,
                     const struct series *series, struct history *history, struct diag *diag)
{
    *history = (struct history){machine, series->test, series->quantity,
                                NEW(arena, struct measurement *, machine->run_count)};
    sql_begin(db, DB_READ);
    for (size_t i = 0; i < machine->run_count; i++) {
        struct results results = {0};
        if (!machine->runs[i].is_excluded)
            scan_results(db, arena, &machine->runs[i], series->test_id, series->quantity->metric, &results);
        history->runs[i] = results.measurements.count ? results.measurements.items[0] : NULL;
    }
    return sql_end(db, diag);
}

/* A test's hash comes after its measurements. */
static int compare_results(const void *a, const void *b)
{
    const struct result *left = a, *right = b;
    const int order = compare_naturally(left->test, right->test);
    if (order || !left->measurement || !right->measurement)
        return order ? order : COMPARE(!left->measurement, !right->measurement);
    return compare_naturally(left->measurement->quantity->metric, right->measurement->quantity->metric);
}

bool db_read_run(struct db *db, struct arena *arena, const struct run_entry *run, struct result_list *results,
                 struct diag *diag)
{
    struct results found = {0};
    *results = (struct result_list){0};
    sql_begin(db, DB_READ);
    scan_results(db, arena, run, EVERY_TEST, NULL, &found);
    for (size_t i = 0; i < found.measurements.count; i++) {
        const struct measurement *measurement = found.measurements.items[i];
        *PUSH(arena, results) =
            (struct result){scan_test_name(db, measurement->test), measurement->hash, measurement};
    }
    for (size_t i = 0; i < found.binaries.count; i++)
        *PUSH(arena, results) = (struct result){scan_test_name(db, found.binaries.items[i].test),
                                                found.binaries.items[i].hash, NULL};
    sort_items(results->items, results->count, sizeof *results->items, compare_results);

    size_t kept = 0;
    for (size_t i = 0; i < results->count; i++)
        if (results->items[i].measurement || !kept ||
            !text_equal(results->items[kept - 1].test, results->items[i].test))
            results->items[kept++] = results->items[i];
    results->count = kept;
    return sql_end(db, diag);
}

static void list_run(struct db *db, struct arena *arena, struct series_index *index,
                     const struct run_entry *run, struct series_list *list)
{
    for (struct centre_scan scan = scan_centres(db, run, index); scan_next_vector(&scan);)
        for (struct centre centre; scan_next_centre(&scan, &centre);) {
            if (!*centre.entry) {
                *PUSH(arena, list) = (struct series_entry){
                    .series = {scan_test_name(db, centre.test), centre.test, centre.quantity, NULL, NULL},
                    .first = run};
                *centre.entry = (uint32_t)list->count;
            }
            struct series_entry *entry = &list->items[*centre.entry - 1];
            entry->series.quantity = isnan(centre.value) ? entry->series.quantity : centre.quantity;
            entry->last = run;
            entry->run_count++;
        }
}

bool db_read_series(struct db *db, struct arena *arena, const struct machine *machine,
                    struct series_list *list, struct diag *diag)
{
    struct arena scratch = {0};
    struct series_index index = {.arena = &scratch};
    *list = (struct series_list){0};
    sql_begin(db, DB_READ);
    for (size_t i = 0; i < machine->run_count; i++)
        list_run(db, arena, &index, &machine->runs[i], list);
    sort_items(list->items, list->count, sizeof *list->items,
               compare_series); /* an entry starts with its series */
    arena_release(&scratch);
    return sql_end(db, diag);
}
