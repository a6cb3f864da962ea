#include "src/analysis/changes.h"

#include <math.h>

#include "src/analysis/recovery.h"
#include "src/base/text.h"
#include "src/stats/joint_fit.h"

/* 0 has no logarithm, so this share of a series' smallest other value stands for it. */
static const double zero_substitute_share = 1e-3;

struct change_finder {
    struct arena *arena;
    const struct series_table *table;
    struct criteria criteria;
    uint32_t first_point;        /* of the table's runs; the joint fit counts points from here */
    struct metric_groups groups; /* the measured series, by metric; each group is fitted jointly */
    struct changes changes;
    size_t series_done; /* for the progress */

    /* Does the next piece of work, and may set the next phase. NULL when all work is done. */
    void (*phase)(struct change_finder *finder, struct arena *scratch);
    size_t group, item; /* the indexes of the metric group, and of the next series */

    /* For the current metric group: */
    struct arena work;
    VEC(struct fitted_series) fitted;
    VEC(const struct series *) sources; /* for each item of `fitted` */
    struct joint_fit *fit;
};

/* The values of a series, without its gaps, and the point of the history at which each lies. */
struct trend {
    const struct series *series;
    const double *values;
    const uint32_t *points;
    size_t count;
    double min_magnitude, max_magnitude; /* the minimum ignores zeros */
    bool has_negative;
};

static struct trend read_trend(struct arena *arena, const struct series_table *table,
                               const struct series *series)
{
    const struct point_values all =
        sparse_centres_by_point(arena, table->recent.first->order->machine, series->chunks);
    struct trend trend = {series, all.values, all.points, all.count, .min_magnitude = INFINITY};
    for (const double *value = all.values; value < all.values + all.count; value++) {
        trend.max_magnitude = MAX(trend.max_magnitude, fabs(*value));
        trend.has_negative = trend.has_negative || *value < 0;
        if (*value != 0)
            trend.min_magnitude = MIN(trend.min_magnitude, fabs(*value));
    }
    return trend;
}

/* Converts to a scale on which a ratio is a distance and worse is up. No ratio crosses 0, so a series with
 * negative values is divided by its largest magnitude instead. */
static double to_fit_scale(const struct trend *trend, double value)
{
    const double worse = metric_worse_sign(trend->series->metric);
    if (trend->has_negative)
        return worse * value / trend->max_magnitude;
    return worse * (value > 0 ? log(value) : log(trend->min_magnitude) + log(zero_substitute_share));
}

static double from_fit_scale(const struct trend *trend, double value)
{
    value *= metric_worse_sign(trend->series->metric);
    return trend->has_negative ? value * trend->max_magnitude : exp(value);
}

static void add_change(struct change_finder *finder, const struct trend *trend,
                       const struct transition *found, double before, double after)
{
    const struct metric *metric = trend->series->metric;
    *PUSH(finder->arena, &finder->changes) = (struct change){
        .series = trend->series,
        .verdict =
            is_suspect(metric, before, after) ? VERDICT_SUSPECT : verdict_of_change(metric, after > before),
        .is_drift = found->is_drift,
        .before = before,
        .after = after,
        .previous = trend->points[found->first - 1],
        .first = trend->points[found->first],
        .last = trend->points[found->last],
        .good = trend->points[found->earliest - 1],
        .bad = trend->points[found->is_drift ? found->last : found->latest],
    };
}

/* Adds a change that the joint fit found, if its levels in base units move the same way and pass the
 * threshold. The levels of a step are medians of the measured values; those of a drift are the fit's. */
static void add_change_if_confirmed(struct change_finder *finder, const struct trend *trend,
                                    const struct transition *found)
{
    const struct metric *metric = trend->series->metric;
    const double before = found->is_drift ? from_fit_scale(trend, found->before)
                                          : median_of(trend->values + found->segment_first,
                                                      found->first - found->segment_first);
    const double after = found->is_drift
                             ? from_fit_scale(trend, found->after)
                             : median_of(trend->values + found->first, found->segment_end - found->first);
    const bool agrees = (metric_worse_sign(metric) * (after - before) > 0) == (found->after > found->before);
    const double threshold = criteria_threshold(&finder->criteria, metric);
    if ((agrees || found->is_certain) && passes_threshold(relative_change(before, after), threshold))
        add_change(finder, trend, found, before, after);
}

static void prepare_next_series(struct change_finder *finder, struct arena *scratch);

static void start_next_metric_group(struct change_finder *finder)
{
    arena_release(&finder->work);
    finder->fitted.items = NULL;
    finder->sources.items = NULL;
    finder->fitted.count = finder->sources.count = finder->item = 0;
    finder->fit = NULL;
    finder->phase = finder->group < finder->groups.count ? prepare_next_series : NULL;
}

/* Phase 4: adds the changes of one fitted series. After the last, starts the next metric group. */
static void collect_next_series(struct change_finder *finder, struct arena *scratch)
{
    if (finder->item == finder->fitted.count) {
        finder->series_done += finder->groups.items[finder->group++].count;
        start_next_metric_group(finder);
        return;
    }
    const struct transitions *all = &finder->fitted.items[finder->item].transitions;
    const struct series *series = finder->sources.items[finder->item++];
    const struct trend trend = all->count ? read_trend(scratch, finder->table, series) : (struct trend){0};
    for (size_t i = 0; i < all->count; i++)
        add_change_if_confirmed(finder, &trend, &all->items[i]);
}

/* Phase 3: does one piece of the joint fit of the group's series. */
static void advance_joint_fit(struct change_finder *finder, struct arena *scratch)
{
    (void)scratch;
    finder->phase = joint_fit_run_chunk(finder->fit) ? advance_joint_fit : collect_next_series;
}

/* Phase 2: adds one series to `fitted`, unless it has under two values or only zeros. After the last series
 * of the metric group, begins the joint fit. */
static void prepare_next_series(struct change_finder *finder, struct arena *scratch)
{
    const struct metric_group *group = &finder->groups.items[finder->group];
    const struct series *series = &finder->table->series.items[group->items[finder->item++]];
    const struct trend trend = read_trend(scratch, finder->table, series);
    if (trend.count > 1 && isfinite(trend.min_magnitude)) {
        double *values = NEW(&finder->work, double, trend.count);
        uint32_t *points = NEW(&finder->work, uint32_t, trend.count);
        for (size_t i = 0; i < trend.count; i++) {
            values[i] = to_fit_scale(&trend, trend.values[i]);
            points[i] = trend.points[i] - finder->first_point;
        }
        const double threshold = criteria_threshold(&finder->criteria, series->metric);
        *PUSH(&finder->work, &finder->fitted) =
            (struct fitted_series){values, points, trend.count, minimums_for_threshold(threshold), {0}};
        *PUSH(&finder->work, &finder->sources) = series;
    }
    if (finder->item < group->count)
        return;
    finder->item = 0;
    finder->fit = joint_fit_begin(&finder->work, finder->fitted.items, finder->fitted.count,
                                  machine_point_count(finder->table->recent.first->order->machine) -
                                      finder->first_point);
    finder->phase = finder->fitted.count ? advance_joint_fit : collect_next_series;
}

/* Phase 1: adds the changes of one series, if it is exact. After the last, starts the first metric group. */
static void search_next_exact_series(struct change_finder *finder, struct arena *scratch)
{
    if (finder->item == finder->table->series.count) {
        start_next_metric_group(finder);
        return;
    }
    const struct series *series = &finder->table->series.items[finder->item++];
    if (series->metric->exactness != EXACT)
        return;
    const struct trend trend = read_trend(scratch, finder->table, series);
    const double threshold = criteria_threshold(&finder->criteria, series->metric);
    const struct transitions all = find_exact_transitions(scratch, trend.values, trend.count, threshold);
    for (const struct transition *found = all.items; found < all.items + all.count; found++)
        add_change(finder, &trend, found, found->before, found->after);
    finder->series_done++;
}

struct change_finder *change_finder_begin(struct arena *arena, const struct series_table *table,
                                          size_t first_point, const struct criteria *criteria)
{
    struct change_finder *finder = NEW(arena, struct change_finder, 1);
    *finder = (struct change_finder){arena,
                                     table,
                                     *criteria,
                                     (uint32_t)first_point,
                                     series_table_metric_groups(arena, table),
                                     .phase = search_next_exact_series};
    return finder;
}

bool change_finder_advance(struct change_finder *finder)
{
    struct arena scratch = {0};
    finder->phase(finder, &scratch);
    arena_release(&scratch);
    return finder->phase != NULL;
}

double change_finder_progress(const struct change_finder *finder)
{
    const double group_progress = finder->phase == advance_joint_fit ? joint_fit_progress(finder->fit)
                                                                     : finder->phase == collect_next_series;
    return ((double)finder->series_done + group_progress * (double)finder->fitted.count) /
           (double)MAX(finder->table->series.count, 1);
}

void change_finder_cancel(struct change_finder *finder)
{
    arena_release(&finder->work);
}

struct changes change_finder_end(struct change_finder *finder)
{
    change_finder_cancel(finder);
    return finder->changes;
}

struct changes changes_of_lone_history(struct arena *arena, const struct history *history,
                                       const struct criteria *criteria)
{
    const struct machine *machine = history->machine;
    struct series_table table = {.recent = {machine->runs, machine->runs + machine->run_count}};
    struct series *series = PUSH(arena, &table.series);
    *series = (struct series){history->test, .metric = history->metric};
    for (size_t run = machine->run_count; run-- > 0;) {
        const double centre = measurement_centre(history->runs[run]);
        if (isfinite(centre) && text_equal(history->runs[run]->metric->unit, history->metric->unit))
            sparse_centres_set(arena, &series->chunks, (uint32_t)run, centre);
    }
    struct change_finder *finder = change_finder_begin(arena, &table, 0, criteria);
    while (change_finder_advance(finder))
        continue;
    struct changes changes = change_finder_end(finder);
    set_recovery_points(&changes, criteria);
    return changes;
}
