#include "db/read/measurements.h"

#include <math.h>

#include "db/read/scan.h"
#include "db/read/series_index.h"
#include "db/read/variation.h"
#include "src/base/text.h"
#include "src/model/failure.h"
#include "src/model/test_pairing.h"

enum { RECENT_POINTS = 32, RECENT_RUNS = 96, OTHER_RUNS = 32 };

static void add_side(struct db *db, struct arena *arena, struct series_index *index,
                     struct series_table *series_table, size_t column)
{
    struct results results = {0};
    const struct run_range runs = run_set_runs(series_table->run_sets[column]);
    for (const struct run_entry *run = runs.first; run != runs.end; run++)
        if (run_set_includes(series_table->run_sets[column], run))
            scan_results(db, arena, run, EVERY_TEST, NULL, &results);
    for (size_t i = 0; i < results.measurements.count; i++) {
        struct measurement *measurement = results.measurements.items[i];
        uint32_t *entry = index_entry(index, measurement->metric, measurement->test);
        if (!*entry) {
            *PUSH(arena, &series_table->series) = (struct series){
                .test = scan_test_name(db, measurement->test),
                .test_id = measurement->test,
                .sides = NEW(arena, struct measurement *, series_table->run_set_count),
            };
            *entry = (uint32_t)series_table->series.count;
        }
        struct measurement **side = &series_table->series.items[*entry - 1].sides[column];
        *side = measurement_pool(arena, *side, measurement);
    }
}

/* A side without values may not know its unit, so one with values is asked first. A guessed direction yields
 * to one that another side states. */
static const struct metric *leading_metric(const struct series *series, size_t side_count)
{
    const struct measurement *leader = NULL;
    for (size_t i = 0; i < side_count; i++)
        if (series->sides[i] && (!leader || (!leader->samples.count && series->sides[i]->samples.count)))
            leader = series->sides[i];
    const struct metric *metric = leader ? leader->metric : NULL;
    for (size_t i = 0; metric && i < side_count; i++)
        if (series->sides[i])
            metric = metric_prefer_stated(metric, series->sides[i]->metric);
    return metric;
}

static struct run_range recent_runs(struct run_set last)
{
    const size_t stop = run_set_point(last),
                 first_point = stop >= RECENT_POINTS ? stop - RECENT_POINTS + 1 : 0;
    struct run_range range = {run_set_runs(machine_point(last.order->machine, first_point)).first,
                              run_set_runs(last).end};
    if (range.end - range.first > RECENT_RUNS)
        range.first = range.end - RECENT_RUNS;
    return range;
}

static void add_other_runs(struct arena *arena, struct series_table *series_table, struct run_range runs)
{
    const struct run_entry *run = runs.end - runs.first > OTHER_RUNS ? runs.end - OTHER_RUNS : runs.first;
    for (; run != runs.end; run++)
        if (series_table_run_index(series_table, run) == SIZE_MAX)
            *PUSH(arena, &series_table->others) = run;
}

/* A run that has the test under both names of a paired series gives that of the series. */
static void add_centre(struct series *series, size_t place, const struct centre *centre)
{
    if (centre->test == series->test_id || isnan(series->centres[place]))
        series_set_centre(series, place, centre->metric, centre->value);
}

static void add_centres(struct db *db, struct series_index *index, struct variation *variation,
                        struct series_table *series_table, const struct run_entry *run, size_t place)
{
    bool counts = !run->is_excluded;
    for (size_t column = 0; column < series_table->run_set_count; column++)
        counts = counts || run_set_includes(series_table->run_sets[column], run);
    if (!counts)
        return;
    for (struct centre_scan scan = scan_centres(db, run, index); scan_next_vector(&scan);) {
        variation_add_vector(variation, &scan);
        for (struct centre centre; scan_next_centre(&scan, &centre);)
            if (*centre.entry)
                add_centre(&series_table->series.items[*centre.entry - 1], place, &centre);
    }
}

/* A paired series is found under the test of each of its sides. */
static void index_series(struct series_index *index, const struct series_table *series_table)
{
    for (uint32_t i = 0; i < series_table->series.count; i++) {
        const struct series *series = &series_table->series.items[i];
        for (size_t column = 0; series->paired_test_id && column < series_table->run_set_count; column++)
            if (series->sides[column])
                *index_entry(index, series->metric, series->sides[column]->test) = i + 1;
        *index_entry(index, series->metric, series->test_id) = i + 1;
    }
}

static void set_metrics(struct series_table *series_table)
{
    for (size_t i = 0; i < series_table->series.count; i++)
        series_table->series.items[i].metric =
            leading_metric(&series_table->series.items[i], series_table->run_set_count);
}

static void read_sides(struct db *db, struct arena *arena, struct series_table *series_table)
{
    struct arena scratch = {0};
    struct series_index index = {.arena = &scratch};
    for (size_t column = 0; column < series_table->run_set_count; column++)
        add_side(db, arena, &index, series_table, column);
    arena_release(&scratch);
    set_metrics(series_table);
    series_table_pair_tests(arena, series_table);
    set_metrics(series_table); /* pairing has brought further sides */
    sort_items(series_table->series.items, series_table->series.count, sizeof(struct series), compare_series);
    series_table_imply_failures(arena, series_table);
}

static void read_centres(struct db *db, struct arena *arena, struct series_table *series_table)
{
    struct arena scratch = {0};
    struct series_index index = {.arena = &scratch};
    struct variation variation = {.index.arena = &scratch};
    const size_t window = (size_t)(series_table->recent.end - series_table->recent.first);
    index_series(&index, series_table);
    for (size_t i = 0; i < series_table->series.count; i++)
        series_table->series.items[i].centres = centres_new(arena, series_table_run_count(series_table));
    for (size_t place = 0; place < series_table_run_count(series_table); place++)
        add_centres(db, &index, &variation, series_table,
                    place < window ? series_table->recent.first + place
                                   : series_table->others.items[place - window],
                    place);
    variation_apply(&variation, arena, series_table);
    arena_release(&scratch);
}

bool db_read_series_table(struct db *db, struct arena *arena, const struct run_set *run_sets, size_t count,
                          struct series_table *series_table, struct diag *diag)
{
    *series_table = (struct series_table){
        .run_sets = run_sets, .run_set_count = count, .recent = recent_runs(run_sets[0])};
    for (size_t column = 0; column < count; column++)
        add_other_runs(arena, series_table, run_set_runs(run_sets[column]));
    add_other_runs(arena, series_table, machine_earlier_runs(run_sets->order->machine));
    sql_begin(db, DB_READ);
    read_sides(db, arena, series_table);
    read_centres(db, arena, series_table);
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
    for (size_t stop = 0; group_id && stop < machine_point_count(machine); stop++) {
        const struct run_range runs = run_set_runs(machine_point(machine, stop));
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
    const char *metric = series->metric->name;
    *history = (struct history){machine, series->test, series->metric,
                                NEW(arena, struct measurement *, machine->run_count)};
    sql_begin(db, DB_READ);
    for (size_t i = 0; i < machine->run_count; i++) {
        history->runs[i] = measurement_in(db, arena, &machine->runs[i], series->test_id, metric);
        if (!history->runs[i] && series->paired_test_id)
            history->runs[i] = measurement_in(db, arena, &machine->runs[i], series->paired_test_id, metric);
        if (history->runs[i] && series->metric->exactness == MEASURED)
            history->runs[i]->metric = as_measured(arena, history->runs[i]->metric);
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
    return compare_naturally(left->measurement->metric->name, right->measurement->metric->name);
}

/* The run's repeats count too, up to OTHER_RUNS of them on either side. */
static void apply_variation(struct db *db, struct arena *arena, const struct run_entry *run,
                            const struct results *results)
{
    bool has_exact = false;
    for (size_t i = 0; i < results->measurements.count; i++)
        has_exact = has_exact || results->measurements.items[i]->metric->exactness == EXACT;
    if (!has_exact)
        return;
    struct arena scratch = {0};
    struct variation variation = {.index.arena = &scratch};
    const struct run_range stop = run_set_runs(
        machine_point(run->order->machine, run_set_point((struct run_set){run->order, run->number})));
    const struct run_entry *end = run + MIN(stop.end - run, OTHER_RUNS);
    for (const struct run_entry *repeat = run - MIN(run - stop.first, OTHER_RUNS); repeat != end; repeat++)
        if (repeat == run || !repeat->is_excluded)
            for (struct centre_scan scan = scan_centres(db, repeat, &variation.index);
                 scan_next_vector(&scan);)
                variation_add_vector(&variation, &scan);
    for (size_t i = 0; i < results->measurements.count; i++) {
        struct measurement *measurement = results->measurements.items[i];
        measurement->metric = variation_metric(&variation, arena, measurement->test, measurement->metric);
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
                .series = {scan_test_name(scan->db, centre.test), centre.test, .metric = centre.metric},
                .first = scan->run};
            *centre.entry = (uint32_t)list->count;
        }
        struct series_entry *entry = &list->items[*centre.entry - 1];
        entry->series.metric = isnan(centre.value) ? entry->series.metric : centre.metric;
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
        series->metric = variation_metric(&variation, arena, series->test_id, series->metric);
    }
    sort_items(list->items, list->count, sizeof *list->items,
               compare_series); /* an entry starts with its series */
    arena_release(&scratch);
    return sql_end(db, diag);
}
