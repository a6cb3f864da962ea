#include "db/read/series_table.h"

#include "db/read/scan.h"
#include "db/read/table_centres.h"
#include "db/read/table_runs.h"
#include "src/model/failure.h"
#include "src/model/selection.h"
#include "src/model/test_pairing.h"

/* Pools the measurements of a column's runs into the series' sides, and adds the series that are new. The
 * list of series grows in the index's arena. A NULL `metric` is any. */
static void read_column_sides(struct db *db, struct arena *arena, struct series_index *index,
                              struct series_table *table, size_t column, const char *metric)
{
    struct results results = {0};
    const struct run_range runs = run_set_runs(table->run_sets[column]);
    for (const struct run_entry *run = runs.first; run != runs.end; run++)
        if (run_set_uses(table->run_sets[column], run))
            scan_results(db, arena, run, EVERY_TEST, metric, &results);
    if (!table->series.capacity) { /* further columns seldom add a series */
        table->series.capacity = results.measurements.count;
        table->series.items = NEW(index->arena, struct series, table->series.capacity);
    }
    for (size_t i = 0; i < results.measurements.count; i++) {
        struct measurement *measurement = results.measurements.items[i];
        uint32_t *entry = series_index_entry(index, measurement->metric, measurement->test);
        if (!*entry) {
            *PUSH(index->arena, &table->series) = (struct series){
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

static void choose_all_metrics(struct series_table *table)
{
    for (size_t i = 0; i < table->series.count; i++)
        table->series.items[i].metric = choose_series_metric(&table->series.items[i], table->run_set_count);
}

/* Gives the table its series and their sides, in no certain sequence: of the metrics with these names, or of
 * all if there are none. The list of series is in `scratch`. */
static void read_sides(struct db *db, struct arena *arena, struct arena *scratch, struct texts names,
                       struct series_table *table)
{
    struct series_index index = {.arena = scratch};
    table->series.count = 0;
    for (size_t i = 0; i < MAX(names.count, 1); i++)
        for (size_t column = 0; column < table->run_set_count; column++)
            read_column_sides(db, arena, &index, table, column, names.count ? names.items[i] : NULL);
}

/* Whether each series has values on each side. Then other metrics cannot pair it, or imply its failure. */
static bool are_sides_complete(const struct series_table *table)
{
    for (size_t i = 0; i < table->series.count; i++)
        for (size_t column = 0; column < table->run_set_count; column++) {
            const struct measurement *side = table->series.items[i].sides[column];
            if (table->run_sets[column].order && !(side && side->samples.count))
                return false;
        }
    return true;
}

/* Drops the series of other metrics than `names`, except those of failures, which may explain a group's. */
static void drop_other_metrics(struct series_table *table, struct texts names)
{
    size_t kept = 0;
    for (size_t i = 0; i < table->series.count; i++) {
        const struct series *series = &table->series.items[i];
        bool is_kept = texts_have(&names, series->metric->name);
        for (size_t column = 0; column < table->run_set_count; column++)
            is_kept = is_kept || (series->sides[column] && series->sides[column]->status == STATUS_FAIL);
        if (is_kept)
            table->series.items[kept++] = *series;
    }
    table->series.count = kept;
}

/* The names of the run sets' metrics that have one of these names or titles. */
static struct texts metric_names(struct arena *arena, const struct series_table *table, struct texts metrics)
{
    const struct selection selection = {.metrics = metrics};
    struct texts names = {0};
    for (size_t column = 0; metrics.count && column < table->run_set_count; column++) {
        const struct order *order = table->run_sets[column].order;
        for (size_t i = 0; order && i < order->machine->metric_count; i++)
            if (selection_matches(&selection, NULL, &order->machine->metrics[i]))
                texts_add_once(arena, &names, order->machine->metrics[i].name);
    }
    return names;
}

/* Fills the table with its series and their sides: paired, sorted, and with implied failures. */
static void read_series(struct db *db, struct arena *arena, struct texts metrics, struct series_table *table)
{
    struct arena scratch = {0};
    const struct texts names = metric_names(&scratch, table, metrics);
    read_sides(db, arena, &scratch, names, table);
    if (names.count && !are_sides_complete(table))
        read_sides(db, arena, &scratch, (struct texts){0}, table);
    choose_all_metrics(table);
    series_table_pair_tests(arena, table);
    choose_all_metrics(table); /* pairing has brought further sides */
    series_table_sort(arena, table);
    series_table_imply_failures(arena, table);
    if (names.count)
        drop_other_metrics(table, names);
    arena_release(&scratch);
}

bool db_read_series_table(struct db *db, struct arena *arena, const struct run_set *run_sets, size_t count,
                          struct texts metrics, struct series_table *table, struct diag *diag)
{
    *table = (struct series_table){.run_sets = run_sets, .run_set_count = count};
    const int64_t cache_size = scan_begin(db);
    choose_table_runs(db, arena, table);
    read_series(db, arena, metrics, table);
    read_table_centres(db, arena, metrics.count > 0, table);
    return scan_end(db, cache_size, diag);
}
