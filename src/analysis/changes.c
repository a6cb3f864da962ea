#include "src/analysis/changes.h"

#include <math.h>

#include "src/stats/joint_fit.h"

static const double zero_share =
    1e-3; /* of its least other value: what stands for 0 in a series' logarithms */

static const double tolerated_rest = 0.15; /* of a change, that may remain once it has been made good */

struct change_finder {
    struct arena *arena;
    const struct series_table *series_table;
    struct criteria criteria;
    struct metric_groups metric_groups;
    struct changes changes;
    size_t series_done; /* for the progress */

    /* Does the next piece of work, and names the phase that follows; NULL at the end. */
    void (*phase)(struct change_finder *change_finder, struct arena *scratch);
    size_t metric_group, item;

    /* Of the cohort at hand: */
    struct arena work;
    VEC(struct track) tracks;
    VEC(const struct series *) owners;
    struct suite *suite;
};

/* A series by stops, without its gaps. */
struct trend {
    const struct series *series;
    double *values, least_positive, widest; /* the last two are magnitudes */
    size_t *points, count, point_count;
    bool has_negative;
};

static struct trend trend_of(struct arena *scratch, const struct series_table *series_table,
                             const struct series *series)
{
    struct trend trend = {.series = series, .least_positive = INFINITY};
    const double *centres = series_trend(scratch, series_table, series, &trend.point_count);
    trend.values = NEW(scratch, double, trend.point_count);
    trend.points = NEW(scratch, size_t, trend.point_count);
    for (size_t stop = 0; stop < trend.point_count; stop++) {
        if (isnan(centres[stop]))
            continue;
        trend.values[trend.count] = centres[stop];
        trend.points[trend.count++] = stop;
        trend.widest = fmax(trend.widest, fabs(centres[stop]));
        trend.has_negative = trend.has_negative || centres[stop] < 0;
        trend.least_positive =
            centres[stop] != 0 ? MIN(trend.least_positive, fabs(centres[stop])) : trend.least_positive;
    }
    return trend;
}

/* Onto a scale where a ratio is a distance and worse is up. There is none across 0, so a series with negative
 * values is measured in its largest magnitude. */
static double to_track(const struct trend *trend, double value)
{
    const double worse = metric_worse_sign(trend->series->metric);
    if (trend->has_negative)
        return worse * value / trend->widest;
    return worse * (value > 0 ? log(value) : log(trend->least_positive) + log(zero_share));
}

static double from_track(const struct trend *trend, double value)
{
    value *= metric_worse_sign(trend->series->metric);
    return trend->has_negative ? value * trend->widest : exp(value);
}

static void add_change(struct change_finder *change_finder, const struct trend *trend,
                       const struct move *move, double before, double after)
{
    const struct metric *metric = trend->series->metric;
    *PUSH(change_finder->arena, &change_finder->changes) = (struct change){
        .series = trend->series,
        .verdict =
            is_suspect(metric, before, after) ? VERDICT_SUSPECT : verdict_of_change(metric, after > before),
        .is_drift = move->is_drift,
        .before = before,
        .after = after,
        .previous = trend->points[move->first - 1],
        .first = trend->points[move->first],
        .last = trend->points[move->last],
        .good = trend->points[move->earliest - 1],
        .bad = trend->points[move->is_drift ? move->last : move->latest],
    };
}

/* A step is told in the values as measured, and only if those show it too. */
static void add_measured(struct change_finder *change_finder, const struct trend *trend,
                         const struct move *move)
{
    const struct metric *metric = trend->series->metric;
    const double before = move->is_drift ? from_track(trend, move->before)
                                         : median_of(trend->values + move->from, move->first - move->from);
    const double after = move->is_drift ? from_track(trend, move->after)
                                        : median_of(trend->values + move->first, move->end - move->first);
    const bool agrees = (metric_worse_sign(metric) * (after - before) > 0) == (move->after > move->before);
    if (agrees && passes_threshold(relative_change(before, after),
                                   criteria_threshold(&change_finder->criteria, metric)))
        add_change(change_finder, trend, move, before, after);
}

static void gather_tracks(struct change_finder *change_finder, struct arena *scratch);

static void next_metric_group(struct change_finder *change_finder)
{
    arena_release(&change_finder->work);
    change_finder->tracks.items = NULL;
    change_finder->owners.items = NULL;
    change_finder->tracks.count = change_finder->owners.count = change_finder->item = 0;
    change_finder->suite = NULL;
    change_finder->phase =
        change_finder->metric_group < change_finder->metric_groups.count ? gather_tracks : NULL;
}

static void collect_moves(struct change_finder *change_finder, struct arena *scratch)
{
    if (change_finder->item == change_finder->tracks.count) {
        change_finder->series_done += change_finder->metric_groups.items[change_finder->metric_group++].count;
        next_metric_group(change_finder);
        return;
    }
    const struct moves *moves = &change_finder->tracks.items[change_finder->item].moves;
    const struct series *series = change_finder->owners.items[change_finder->item++];
    const struct trend trend =
        moves->count ? trend_of(scratch, change_finder->series_table, series) : (struct trend){0};
    for (size_t i = 0; i < moves->count; i++)
        add_measured(change_finder, &trend, &moves->items[i]);
}

static void fit_suite(struct change_finder *change_finder, struct arena *scratch)
{
    (void)scratch;
    change_finder->phase = suite_advance(change_finder->suite) ? fit_suite : collect_moves;
}

static void gather_tracks(struct change_finder *change_finder, struct arena *scratch)
{
    const struct metric_group *metric_group =
        &change_finder->metric_groups.items[change_finder->metric_group];
    const struct trend trend =
        trend_of(scratch, change_finder->series_table,
                 &change_finder->series_table->series.items[metric_group->items[change_finder->item++]]);
    if (trend.count > 1 && isfinite(trend.least_positive)) {
        double *values = NEW(&change_finder->work, double, trend.point_count);
        for (size_t stop = 0, i = 0; stop < trend.point_count; stop++)
            values[stop] =
                i < trend.count && trend.points[i] == stop ? to_track(&trend, trend.values[i++]) : NAN;
        *PUSH(&change_finder->work, &change_finder->tracks) = (struct track){
            values, floors_for(criteria_threshold(&change_finder->criteria, trend.series->metric)), {0}};
        *PUSH(&change_finder->work, &change_finder->owners) = trend.series;
    }
    if (change_finder->item < metric_group->count)
        return;
    change_finder->item = 0;
    change_finder->suite = suite_begin(&change_finder->work, change_finder->tracks.items,
                                       change_finder->tracks.count, trend.point_count);
    change_finder->phase = change_finder->tracks.count ? fit_suite : collect_moves;
}

static void follow_exact(struct change_finder *change_finder, struct arena *scratch)
{
    if (change_finder->item == change_finder->series_table->series.count) {
        next_metric_group(change_finder);
        return;
    }
    const struct series *series = &change_finder->series_table->series.items[change_finder->item++];
    if (series->metric->exactness != EXACT)
        return;
    const struct trend trend = trend_of(scratch, change_finder->series_table, series);
    const struct moves moves = exact_moves_of(scratch, trend.values, trend.count,
                                              criteria_threshold(&change_finder->criteria, series->metric));
    for (const struct move *move = moves.items; move < moves.items + moves.count; move++)
        add_change(change_finder, &trend, move, move->before, move->after);
    change_finder->series_done++;
}

struct change_finder *change_finder_begin(struct arena *arena, const struct series_table *series_table,
                                          const struct criteria *criteria)
{
    struct change_finder *change_finder = NEW(arena, struct change_finder, 1);
    *change_finder = (struct change_finder){.arena = arena,
                                            .series_table = series_table,
                                            .criteria = *criteria,
                                            .metric_groups = series_table_metric_groups(arena, series_table),
                                            .phase = follow_exact};
    return change_finder;
}

bool change_finder_advance(struct change_finder *change_finder)
{
    struct arena scratch = {0};
    change_finder->phase(change_finder, &scratch);
    arena_release(&scratch);
    return change_finder->phase != NULL;
}

double change_finder_progress(const struct change_finder *change_finder)
{
    const double at_hand = change_finder->phase == fit_suite ? suite_progress(change_finder->suite)
                                                             : change_finder->phase == collect_moves;
    return ((double)change_finder->series_done + at_hand * (double)change_finder->tracks.count) /
           (double)MAX(change_finder->series_table->series.count, 1);
}

static bool is_made_good(const struct change_finder *change_finder, const struct change *change, double level)
{
    const struct metric *metric = change->series->metric;
    const double rest = (level - change->before) / (change->after - change->before);
    return rest <= (metric->exactness == EXACT ? 0 : tolerated_rest) ||
           (rest < 0.5 && !passes_threshold(relative_change(change->before, level),
                                            criteria_threshold(&change_finder->criteria, metric)));
}

static void find_recovery(const struct change_finder *change_finder, struct change *change)
{
    const struct change *end = change_finder->changes.items + change_finder->changes.count;
    if (change->verdict == VERDICT_IMPROVED)
        return;
    for (const struct change *later = change + 1;
         later < end && later->series == change->series && !change->recovered; later++)
        if (is_made_good(change_finder, change, later->after) &&
            (later->verdict != VERDICT_SUSPECT || change->verdict == VERDICT_SUSPECT))
            change->recovered = later->last;
}

void change_finder_cancel(struct change_finder *change_finder)
{
    arena_release(&change_finder->work);
}

struct changes change_finder_end(struct change_finder *change_finder)
{
    change_finder_cancel(change_finder);
    for (size_t i = 0; i < change_finder->changes.count; i++)
        find_recovery(change_finder, &change_finder->changes.items[i]);
    return change_finder->changes;
}
