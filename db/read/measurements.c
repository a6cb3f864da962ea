#include "db/read/measurements.h"

#include <math.h>

#include "db/read/scan.h"
#include "db/read/variation.h"
#include "src/base/text.h"
#include "src/model/failure.h"

enum { MAX_REPEATS = 32 };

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
    const int64_t cache_size = scan_begin(db);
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
    return scan_end(db, cache_size, diag);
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
 * MAX_REPEATS on either side. */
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
    const struct run_entry *end = run + MIN(point.end - run, MAX_REPEATS);
    for (const struct run_entry *repeat = run - MIN(run - point.first, MAX_REPEATS); repeat != end; repeat++)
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
