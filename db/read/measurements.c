#include "db/read/measurements.h"

#include <math.h>

#include "db/read/scan.h"
#include "db/read/variation.h"
#include "src/base/text.h"
#include "src/model/failure.h"
#include "src/model/test_pairing.h"

enum { MAX_RECENT_POINTS = 32, MAX_RECENT_RUNS = 96, MAX_OTHER_RUNS = 32 };

/* Pools the measurements of a column's runs into the series' sides, and adds the series that are new. */
static void read_column_sides(struct db *db, struct arena *arena, struct series_index *index,
                              struct series_table *table, size_t column)
{
    struct results results = {0};
    const struct run_range runs = run_set_runs(table->run_sets[column]);
    for (const struct run_entry *run = runs.first; run != runs.end; run++)
        if (run_set_uses(table->run_sets[column], run))
            scan_results(db, arena, run, EVERY_TEST, NULL, &results);
    for (size_t i = 0; i < results.measurements.count; i++) {
        struct measurement *measurement = results.measurements.items[i];
        uint32_t *entry = series_index_entry(index, measurement->metric, measurement->test);
        if (!*entry) {
            *PUSH(arena, &table->series) = (struct series){
                .test = scan_test_name(db, measurement->test),
                .test_id = measurement->test,
                .sides = NEW(arena, struct measurement *, table->run_set_count),
            };
            *entry = (uint32_t)table->series.count;
        }
        struct measurement **side = &table->series.items[*entry - 1].sides[column];
        *side = measurement_pool(arena, *side, measurement);
    }
}

/* The metric of the first side that has values, since a side without values may not know its unit. A guessed
 * direction yields to a direction that another side states. */
static const struct metric *choose_series_metric(const struct series *series, size_t side_count)
{
    const struct measurement *chosen = NULL;
    for (size_t i = 0; i < side_count; i++)
        if (series->sides[i] && (!chosen || (!chosen->samples.count && series->sides[i]->samples.count)))
            chosen = series->sides[i];
    const struct metric *metric = chosen ? chosen->metric : NULL;
    for (size_t i = 0; metric && i < side_count; i++)
        if (series->sides[i])
            metric = metric_prefer_stated(metric, series->sides[i]->metric);
    return metric;
}

/* The runs of up to MAX_RECENT_POINTS points that end with `last`; at most the newest MAX_RECENT_RUNS. */
static struct run_range recent_runs(struct run_set last)
{
    const size_t point = run_set_point_index(last),
                 first_point = point >= MAX_RECENT_POINTS ? point - MAX_RECENT_POINTS + 1 : 0;
    struct run_range range = {run_set_runs(machine_point(last.order->machine, first_point)).first,
                              run_set_runs(last).end};
    if (range.end - range.first > MAX_RECENT_RUNS)
        range.first = range.end - MAX_RECENT_RUNS;
    return range;
}

/* Adds the newest MAX_OTHER_RUNS of `runs` to `table->others`, except for runs that the table has already. */
static void add_other_runs(struct arena *arena, struct series_table *table, struct run_range runs)
{
    const struct run_entry *run =
        runs.end - runs.first > MAX_OTHER_RUNS ? runs.end - MAX_OTHER_RUNS : runs.first;
    for (; run != runs.end; run++)
        if (series_table_run_index(table, run) == SIZE_MAX)
            *PUSH(arena, &table->others) = run;
}

/* Sets the run's centres and looks for variation, unless the run is excluded and no column uses it. */
static void read_run_centres(struct db *db, struct series_index *index, struct variation *variation,
                             struct series_table *table, const struct run_entry *run, size_t run_index)
{
    bool is_used = !run->is_excluded;
    for (size_t column = 0; column < table->run_set_count; column++)
        is_used = is_used || run_set_uses(table->run_sets[column], run);
    if (!is_used)
        return;
    for (struct centre_scan scan = scan_centres(db, run, index); scan_next_vector(&scan);) {
        variation_add_vector(variation, &scan);
        for (struct centre centre; scan_next_centre(&scan, &centre);) {
            struct series *series = *centre.entry ? &table->series.items[*centre.entry - 1] : NULL;
            /* If a run has a paired test under both names, the centre under the series' own name wins. */
            if (series && (centre.test == series->test_id || isnan(series->centres[run_index])))
                series_set_centre(series, run_index, centre.metric, centre.value);
        }
    }
}

/* Enters each series in the index. A paired series is entered under the test of each of its sides. */
static void index_series(struct series_index *index, const struct series_table *table)
{
    for (uint32_t i = 0; i < table->series.count; i++) {
        const struct series *series = &table->series.items[i];
        for (size_t column = 0; series->paired_test_id && column < table->run_set_count; column++)
            if (series->sides[column])
                *series_index_entry(index, series->metric, series->sides[column]->test) = i + 1;
        *series_index_entry(index, series->metric, series->test_id) = i + 1;
    }
}

static void choose_all_metrics(struct series_table *table)
{
    for (size_t i = 0; i < table->series.count; i++)
        table->series.items[i].metric = choose_series_metric(&table->series.items[i], table->run_set_count);
}

/* Fills the table with its series and their sides: paired, sorted, and with implied failures. */
static void read_all_sides(struct db *db, struct arena *arena, struct series_table *table)
{
    struct arena scratch = {0};
    struct series_index index = {.arena = &scratch};
    for (size_t column = 0; column < table->run_set_count; column++)
        read_column_sides(db, arena, &index, table, column);
    arena_release(&scratch);
    choose_all_metrics(table);
    series_table_pair_tests(arena, table);
    choose_all_metrics(table); /* pairing has brought further sides */
    sort_items(table->series.items, table->series.count, sizeof(struct series), compare_series);
    series_table_imply_failures(arena, table);
}

/* Gives the series their centres in all of the table's runs, and marks exact series that vary as measured. */
static void read_centres(struct db *db, struct arena *arena, struct series_table *table)
{
    struct arena scratch = {0};
    struct series_index index = {.arena = &scratch};
    struct variation variation = {.index.arena = &scratch};
    const size_t window = (size_t)(table->recent.end - table->recent.first);
    index_series(&index, table);
    for (size_t i = 0; i < table->series.count; i++)
        table->series.items[i].centres = centres_new(arena, series_table_run_count(table));
    for (size_t run_index = 0; run_index < series_table_run_count(table); run_index++)
        read_run_centres(db, &index, &variation, table,
                         run_index < window ? table->recent.first + run_index
                                            : table->others.items[run_index - window],
                         run_index);
    variation_apply(&variation, arena, table);
    arena_release(&scratch);
}

bool db_read_series_table(struct db *db, struct arena *arena, const struct run_set *run_sets, size_t count,
                          struct series_table *table, struct diag *diag)
{
    *table = (struct series_table){
        .run_sets = run_sets, .run_set_count = count, .recent = recent_runs(run_sets[0])};
    for (size_t column = 0; column < count; column++)
        add_other_runs(arena, table, run_set_runs(run_sets[column]));
    add_other_runs(arena, table, machine_earlier_runs(run_sets->order->machine));
    sql_begin(db, DB_READ);
    read_all_sides(db, arena, table);
    read_centres(db, arena, table);
    return sql_end(db, diag);
}

/* A run's measurement of the test, in any metric for NULL; NULL if the run is excluded or has none. */
static struct measurement *read_measurement(struct db *db, struct arena *arena, const struct run_entry *run,
                                            uint32_t test, const char *metric)
{
    struct results results = {0};
    if (!run->is_excluded)
        scan_results(db, arena, run, test, metric, &results);
    return results.measurements.count ? results.measurements.items[0] : NULL;
}

/* At each point without a result, after the test's first result, gives the history an implied measurement for
 * the runs in which the test's `group` failed or was skipped. See failure.h. */
static void add_group_statuses(struct db *db, struct arena *arena, const struct series *series,
                               const char *group, struct history *history)
{
    const struct machine *machine = history->machine;
    const uint32_t group_id = (uint32_t)scan_test_id(db, group);
    bool has_begun = false;
    for (size_t point = 0; group_id && point < machine_point_count(machine); point++) {
        const struct run_range runs = run_set_runs(machine_point(machine, point));
        bool has_result = false;
        for (const struct run_entry *run = runs.first; run != runs.end; run++)
            has_result = has_result || history->runs[run - machine->runs];
        has_begun = has_begun || has_result;
        for (const struct run_entry *run = runs.first; has_begun && !has_result && run != runs.end; run++) {
            const struct measurement *group_result = read_measurement(db, arena, run, group_id, NULL);
            if (is_group_status(group, group_result))
                history->runs[run - machine->runs] = implied_measurement(arena, series, group_result->status);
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
        history->runs[i] = read_measurement(db, arena, &machine->runs[i], series->test_id, metric);
        if (!history->runs[i] && series->paired_test_id)
            history->runs[i] = read_measurement(db, arena, &machine->runs[i], series->paired_test_id, metric);
        if (history->runs[i] && series->metric->exactness == MEASURED)
            history->runs[i]->metric = metric_as_measured(arena, history->runs[i]->metric);
    }
    const struct texts groups = groups_of_test(arena, series->test);
    for (size_t i = 0; i < groups.count; i++)
        add_group_statuses(db, arena, series, groups.items[i], history);
    return sql_end(db, diag);
}

/* By test and then metric. A result that is only a hash comes after its test's measurements. */
static int compare_results(const void *a, const void *b)
{
    const struct result *left = a, *right = b;
    const int sign = compare_naturally(left->test, right->test);
    if (sign || !left->measurement || !right->measurement)
        return sign ? sign : COMPARE(!left->measurement, !right->measurement);
    return compare_naturally(left->measurement->metric->name, right->measurement->metric->name);
}

/* Marks the exact metrics of `results` as measured where the samples vary. The run's repeats count too, up to
 * MAX_OTHER_RUNS on either side. */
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
    const struct run_range point = run_set_runs(
        machine_point(run->order->machine, run_set_point_index((struct run_set){run->order, run->number})));
    const struct run_entry *end = run + MIN(point.end - run, MAX_OTHER_RUNS);
    for (const struct run_entry *repeat = run - MIN(run - point.first, MAX_OTHER_RUNS); repeat != end;
         repeat++)
        if (repeat == run || !repeat->is_excluded)
            for (struct centre_scan scan = scan_centres(db, repeat, &variation.index);
                 scan_next_vector(&scan);)
                variation_add_vector(&variation, &scan);
    for (size_t i = 0; i < results->measurements.count; i++) {
        struct measurement *measurement = results->measurements.items[i];
        measurement->metric =
            variation_correct_metric(&variation, arena, measurement->test, measurement->metric);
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

    size_t kept = 0; /* a hash stays as a result of its own only for a test without measurements */
    for (size_t i = 0; i < results->count; i++)
        if (results->items[i].measurement || !kept ||
            !text_equal(results->items[kept - 1].test, results->items[i].test))
            results->items[kept++] = results->items[i];
    results->count = kept;
    return sql_end(db, diag);
}

static void count_run_in_series_list(struct arena *arena, struct centre_scan *scan, struct series_list *list)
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

bool db_read_series_list(struct db *db, struct arena *arena, const struct machine *machine,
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
            count_run_in_series_list(arena, &scan, list);
        }
    for (size_t i = 0; i < list->count; i++) {
        struct series *series = &list->items[i].series;
        series->metric = variation_correct_metric(&variation, arena, series->test_id, series->metric);
    }
    sort_items(list->items, list->count, sizeof *list->items, compare_series);
    arena_release(&scratch);
    return sql_end(db, diag);
}
