#include "db/read/measurements.h"

#include <math.h>

#include "db/read/scan.h"
#include "db/read/series_index.h"
#include "db/read/variation.h"
#include "src/base/text.h"
#include "src/model/failure.h"
#include "src/model/test_pairing.h"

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

/* A side without values may not know its unit, so one with values is asked first. A guessed direction yields
 * to one that another side states. */
static const struct quantity *leading_quantity(const struct series *series, size_t side_count)
{
    const struct measurement *leader = NULL;
    for (size_t i = 0; i < side_count; i++)
        if (series->sides[i] && (!leader || (!leader->samples.count && series->sides[i]->samples.count)))
            leader = series->sides[i];
    const struct quantity *quantity = leader ? leader->quantity : NULL;
    for (size_t i = 0; quantity && i < side_count; i++)
        if (series->sides[i])
            quantity = quantity_prefer_stated(quantity, series->sides[i]->quantity);
    return quantity;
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

/* A run that has the test under both names of a paired series gives that of the series. */
static void add_centre(struct series *series, size_t place, const struct centre *centre)
{
    if (centre->test == series->test_id || isnan(series->centres[place]))
        series_set_centre(series, place, centre->quantity, centre->value);
}

static void add_centres(struct db *db, struct series_index *index, struct variation *variation,
                        struct lineup *lineup, const struct run_entry *run, size_t place)
{
    bool counts = !run->is_excluded;
    for (size_t pick = 0; pick < lineup->pick_count; pick++)
        counts = counts || pick_counts(lineup->picks[pick], run);
    if (!counts)
        return;
    for (struct centre_scan scan = scan_centres(db, run, index); scan_next_vector(&scan);) {
        variation_add_vector(variation, &scan);
        for (struct centre centre; scan_next_centre(&scan, &centre);)
            if (*centre.entry)
                add_centre(&lineup->series.items[*centre.entry - 1], place, &centre);
    }
}

/* A paired series is found under the test of each of its sides. */
static void index_series(struct series_index *index, const struct lineup *lineup)
{
    for (uint32_t i = 0; i < lineup->series.count; i++) {
        const struct series *series = &lineup->series.items[i];
        for (size_t pick = 0; series->paired_test_id && pick < lineup->pick_count; pick++)
            if (series->sides[pick])
                *index_entry(index, series->quantity, series->sides[pick]->test) = i + 1;
        *index_entry(index, series->quantity, series->test_id) = i + 1;
    }
}

static void set_quantities(struct lineup *lineup)
{
    for (size_t i = 0; i < lineup->series.count; i++)
        lineup->series.items[i].quantity = leading_quantity(&lineup->series.items[i], lineup->pick_count);
}

static void read_sides(struct db *db, struct arena *arena, struct lineup *lineup)
{
    struct arena scratch = {0};
    struct series_index index = {.arena = &scratch};
    for (size_t pick = 0; pick < lineup->pick_count; pick++)
        add_side(db, arena, &index, lineup, pick);
    arena_release(&scratch);
    set_quantities(lineup);
    lineup_pair_tests(arena, lineup);
    set_quantities(lineup); /* pairing has brought further sides */
    sort_items(lineup->series.items, lineup->series.count, sizeof(struct series), compare_series);
    lineup_imply_failures(arena, lineup);
}

static void read_centres(struct db *db, struct arena *arena, struct lineup *lineup)
{
    struct arena scratch = {0};
    struct series_index index = {.arena = &scratch};
    struct variation variation = {.index.arena = &scratch};
    const size_t window = (size_t)(lineup->recent.end - lineup->recent.first);
    index_series(&index, lineup);
    for (size_t i = 0; i < lineup->series.count; i++)
        lineup->series.items[i].centres = centres_new(arena, lineup_run_count(lineup));
    for (size_t place = 0; place < lineup_run_count(lineup); place++)
        add_centres(db, &index, &variation, lineup,
                    place < window ? lineup->recent.first + place : lineup->others.items[place - window],
                    place);
    variation_apply(&variation, arena, lineup);
    arena_release(&scratch);
}

bool db_read_lineup(struct db *db, struct arena *arena, const struct pick *picks, size_t count,
                    struct lineup *lineup, struct diag *diag)
{
    *lineup = (struct lineup){.picks = picks, .pick_count = count, .recent = recent_runs(picks[0])};
    for (size_t pick = 0; pick < count; pick++)
        add_other_runs(arena, lineup, pick_runs(picks[pick]));
    add_other_runs(arena, lineup, machine_earlier_runs(picks->order->machine));
    sql_begin(db, DB_READ);
    read_sides(db, arena, lineup);
    read_centres(db, arena, lineup);
    return sql_end(db, diag);
}

/* Of any metric if `metric` is NULL. NULL if the run has none, or is excluded. */
static struct measurement *measurement_in(struct db *db, struct arena *arena, const struct run_entry *run,
                                          uint32_t test, const char *metric)
{
    struct results results = {0};
    if (!run->is_excluded)
        scan_results(db, arena, run, test, metric, &results);
    return results.measurements.count ? results.measurements.items[0] : NULL;
}

/* Marks the runs in which the test's `group` failed or was skipped, from the test's first result on. */
static void add_group_statuses(struct db *db, struct arena *arena, const struct series *series,
                               const char *group, struct history *history)
{
    const struct machine *machine = history->machine;
    const uint32_t group_id = (uint32_t)scan_test_id(db, group);
    bool has_begun = false;
    for (size_t stop = 0; group_id && stop < machine_stop_count(machine); stop++) {
        const struct run_range runs = pick_runs(machine_stop(machine, stop));
        bool has_result = false;
        for (const struct run_entry *run = runs.first; run != runs.end; run++)
            has_result = has_result || history->runs[run - machine->runs];
        has_begun = has_begun || has_result;
        for (const struct run_entry *run = runs.first; has_begun && !has_result && run != runs.end; run++) {
            const struct measurement *of_group = measurement_in(db, arena, run, group_id, NULL);
            if (is_group_status(group, of_group))
                history->runs[run - machine->runs] = implied_side(arena, series, of_group->status);
        }
    }
}

bool db_read_history(struct db *db, struct arena *arena, const struct machine *machine,
                     const struct series *series, struct history *history, struct diag *diag)
{
    const char *metric = series->quantity->metric;
    *history = (struct history){machine, series->test, series->quantity,
                                NEW(arena, struct measurement *, machine->run_count)};
    sql_begin(db, DB_READ);
    for (size_t i = 0; i < machine->run_count; i++) {
        history->runs[i] = measurement_in(db, arena, &machine->runs[i], series->test_id, metric);
        if (!history->runs[i] && series->paired_test_id)
            history->runs[i] = measurement_in(db, arena, &machine->runs[i], series->paired_test_id, metric);
        if (history->runs[i] && series->quantity->exactness == MEASURED)
            history->runs[i]->quantity = as_measured(arena, history->runs[i]->quantity);
    }
    const struct texts groups = groups_of_test(arena, series->test);
    for (size_t i = 0; i < groups.count; i++)
        add_group_statuses(db, arena, series, groups.items[i], history);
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

/* The run's repeats count too, up to OTHER_RUNS of them on either side. */
static void apply_variation(struct db *db, struct arena *arena, const struct run_entry *run,
                            const struct results *results)
{
    bool has_exact = false;
    for (size_t i = 0; i < results->measurements.count; i++)
        has_exact = has_exact || results->measurements.items[i]->quantity->exactness == EXACT;
    if (!has_exact)
        return;
    struct arena scratch = {0};
    struct variation variation = {.index.arena = &scratch};
    const struct run_range stop =
        pick_runs(machine_stop(run->order->machine, pick_stop((struct pick){run->order, run->number})));
    const struct run_entry *end = run + LESSER(stop.end - run, OTHER_RUNS);
    for (const struct run_entry *repeat = run - LESSER(run - stop.first, OTHER_RUNS); repeat != end; repeat++)
        if (repeat == run || !repeat->is_excluded)
            for (struct centre_scan scan = scan_centres(db, repeat, &variation.index);
                 scan_next_vector(&scan);)
                variation_add_vector(&variation, &scan);
    for (size_t i = 0; i < results->measurements.count; i++) {
        struct measurement *measurement = results->measurements.items[i];
        measurement->quantity =
            variation_quantity(&variation, arena, measurement->test, measurement->quantity);
    }
    arena_release(&scratch);
}

bool db_read_run(struct db *db, struct arena *arena, const struct run_entry *run, struct result_list *results,
                 struct diag *diag)
{
    struct results found = {0};
    *results = (struct result_list){0};
    sql_begin(db, DB_READ);
    scan_results(db, arena, run, EVERY_TEST, NULL, &found);
    apply_variation(db, arena, run, &found);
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

static void list_vector(struct arena *arena, struct centre_scan *scan, struct series_list *list)
{
    for (struct centre centre; scan_next_centre(scan, &centre);) {
        if (!*centre.entry) {
            *PUSH(arena, list) = (struct series_entry){
                .series = {scan_test_name(scan->db, centre.test), centre.test, .quantity = centre.quantity},
                .first = scan->run};
            *centre.entry = (uint32_t)list->count;
        }
        struct series_entry *entry = &list->items[*centre.entry - 1];
        entry->series.quantity = isnan(centre.value) ? entry->series.quantity : centre.quantity;
        entry->last = scan->run;
        entry->run_count++;
    }
}

bool db_read_series(struct db *db, struct arena *arena, const struct machine *machine,
                    struct series_list *list, struct diag *diag)
{
    struct arena scratch = {0};
    struct series_index index = {.arena = &scratch};
    struct variation variation = {.index.arena = &scratch};
    *list = (struct series_list){0};
    sql_begin(db, DB_READ);
    for (size_t i = 0; i < machine->run_count; i++)
        for (struct centre_scan scan = scan_centres(db, &machine->runs[i], &index);
             scan_next_vector(&scan);) {
            if (!machine->runs[i].is_excluded)
                variation_add_vector(&variation, &scan);
            list_vector(arena, &scan, list);
        }
    for (size_t i = 0; i < list->count; i++) {
        struct series *series = &list->items[i].series;
        series->quantity = variation_quantity(&variation, arena, series->test_id, series->quantity);
    }
    sort_items(list->items, list->count, sizeof *list->items,
               compare_series); /* an entry starts with its series */
    arena_release(&scratch);
    return sql_end(db, diag);
}
