#include "src/analysis/changes.h"

#include <math.h>

#include "src/stats/joint_fit.h"

static const double zero_share =
    1e-3; /* of its least other value: what stands for 0 in a series' logarithms */

static const double tolerated_rest = 0.15; /* of a change, that may remain once it has been made good */

struct search {
    struct arena *arena;
    const struct lineup *lineup;
    struct criteria criteria;
    struct cohorts cohorts;
    struct changes changes;
    size_t series_done; /* for the progress */

    /* Does the next piece of work, and names the phase that follows; NULL at the end. */
    void (*phase)(struct search *search, struct arena *scratch);
    size_t cohort, item;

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
    size_t *stops, count, stop_count;
    bool has_negative;
};

static struct trend trend_of(struct arena *scratch, const struct lineup *lineup, const struct series *series)
{
    struct trend trend = {.series = series, .least_positive = INFINITY};
    const double *centres = series_trend(scratch, lineup, series, &trend.stop_count);
    trend.values = NEW(scratch, double, trend.stop_count);
    trend.stops = NEW(scratch, size_t, trend.stop_count);
    for (size_t stop = 0; stop < trend.stop_count; stop++) {
        if (isnan(centres[stop]))
            continue;
        trend.values[trend.count] = centres[stop];
        trend.stops[trend.count++] = stop;
        trend.widest = fmax(trend.widest, fabs(centres[stop]));
        trend.has_negative = trend.has_negative || centres[stop] < 0;
        trend.least_positive =
            centres[stop] != 0 ? LESSER(trend.least_positive, fabs(centres[stop])) : trend.least_positive;
    }
    return trend;
}

/* Onto a scale where a ratio is a distance and worse is up. There is none across 0, so a series with negative
 * values is measured in its largest magnitude. */
static double to_track(const struct trend *trend, double value)
{
    const double worse = quantity_worse(trend->series->quantity);
    if (trend->has_negative)
        return worse * value / trend->widest;
    return worse * (value > 0 ? log(value) : log(trend->least_positive) + log(zero_share));
}

static double from_track(const struct trend *trend, double value)
{
    value *= quantity_worse(trend->series->quantity);
    return trend->has_negative ? value * trend->widest : exp(value);
}

static void add_change(struct search *search, const struct trend *trend, const struct move *move,
                       double before, double after)
{
    const struct quantity *quantity = trend->series->quantity;
    *PUSH(search->arena, &search->changes) = (struct change){
        .series = trend->series,
        .verdict = is_suspect(quantity, before, after) ? VERDICT_SUSPECT
                                                       : verdict_of_change(quantity, after > before),
        .is_drift = move->is_drift,
        .before = before,
        .after = after,
        .previous = trend->stops[move->first - 1],
        .first = trend->stops[move->first],
        .last = trend->stops[move->last],
        .good = trend->stops[move->earliest - 1],
        .bad = trend->stops[move->is_drift ? move->last : move->latest],
    };
}

/* A step is told in the values as measured, and only if those show it too. */
static void add_measured(struct search *search, const struct trend *trend, const struct move *move)
{
    const struct quantity *quantity = trend->series->quantity;
    const double before = move->is_drift ? from_track(trend, move->before)
                                         : median_of(trend->values + move->from, move->first - move->from);
    const double after = move->is_drift ? from_track(trend, move->after)
                                        : median_of(trend->values + move->first, move->end - move->first);
    const bool agrees = (quantity_worse(quantity) * (after - before) > 0) == (move->after > move->before);
    if (agrees &&
        passes_threshold(relative_change(before, after), criteria_threshold(&search->criteria, quantity)))
        add_change(search, trend, move, before, after);
}

static void gather_tracks(struct search *search, struct arena *scratch);

static void next_cohort(struct search *search)
{
    arena_release(&search->work);
    search->tracks.items = NULL;
    search->owners.items = NULL;
    search->tracks.count = search->owners.count = search->item = 0;
    search->suite = NULL;
    search->phase = search->cohort < search->cohorts.count ? gather_tracks : NULL;
}

static void collect_moves(struct search *search, struct arena *scratch)
{
    if (search->item == search->tracks.count) {
        search->series_done += search->cohorts.items[search->cohort++].count;
        next_cohort(search);
        return;
    }
    const struct moves *moves = &search->tracks.items[search->item].moves;
    const struct series *series = search->owners.items[search->item++];
    const struct trend trend = moves->count ? trend_of(scratch, search->lineup, series) : (struct trend){0};
    for (size_t i = 0; i < moves->count; i++)
        add_measured(search, &trend, &moves->items[i]);
}

static void fit_suite(struct search *search, struct arena *scratch)
{
    (void)scratch;
    search->phase = suite_advance(search->suite) ? fit_suite : collect_moves;
}

static void gather_tracks(struct search *search, struct arena *scratch)
{
    const struct cohort *cohort = &search->cohorts.items[search->cohort];
    const struct trend trend =
        trend_of(scratch, search->lineup, &search->lineup->series.items[cohort->items[search->item++]]);
    if (trend.count > 1 && isfinite(trend.least_positive)) {
        double *values = NEW(&search->work, double, trend.stop_count);
        for (size_t stop = 0, i = 0; stop < trend.stop_count; stop++)
            values[stop] =
                i < trend.count && trend.stops[i] == stop ? to_track(&trend, trend.values[i++]) : NAN;
        *PUSH(&search->work, &search->tracks) = (struct track){
            values, floors_for(criteria_threshold(&search->criteria, trend.series->quantity)), {0}};
        *PUSH(&search->work, &search->owners) = trend.series;
    }
    if (search->item < cohort->count)
        return;
    search->item = 0;
    search->suite = suite_begin(&search->work, search->tracks.items, search->tracks.count, trend.stop_count);
    search->phase = search->tracks.count ? fit_suite : collect_moves;
}

static void follow_exact(struct search *search, struct arena *scratch)
{
    if (search->item == search->lineup->series.count) {
        next_cohort(search);
        return;
    }
    const struct series *series = &search->lineup->series.items[search->item++];
    if (series->quantity->exactness != EXACT)
        return;
    const struct trend trend = trend_of(scratch, search->lineup, series);
    const struct moves moves = exact_moves_of(scratch, trend.values, trend.count,
                                              criteria_threshold(&search->criteria, series->quantity));
    for (const struct move *move = moves.items; move < moves.items + moves.count; move++)
        add_change(search, &trend, move, move->before, move->after);
    search->series_done++;
}

struct search *search_begin(struct arena *arena, const struct lineup *lineup, const struct criteria *criteria)
{
    struct search *search = NEW(arena, struct search, 1);
    *search = (struct search){.arena = arena,
                              .lineup = lineup,
                              .criteria = *criteria,
                              .cohorts = lineup_cohorts(arena, lineup),
                              .phase = follow_exact};
    return search;
}

bool search_advance(struct search *search)
{
    struct arena scratch = {0};
    search->phase(search, &scratch);
    arena_release(&scratch);
    return search->phase != NULL;
}

double search_progress(const struct search *search)
{
    const double at_hand =
        search->phase == fit_suite ? suite_progress(search->suite) : search->phase == collect_moves;
    return ((double)search->series_done + at_hand * (double)search->tracks.count) /
           (double)GREATER(search->lineup->series.count, 1);
}

static bool is_made_good(const struct search *search, const struct change *change, double level)
{
    const struct quantity *quantity = change->series->quantity;
    const double rest = (level - change->before) / (change->after - change->before);
    return rest <= (quantity->exactness == EXACT ? 0 : tolerated_rest) ||
           (rest < 0.5 && !passes_threshold(relative_change(change->before, level),
                                            criteria_threshold(&search->criteria, quantity)));
}

static void find_recovery(const struct search *search, struct change *change)
{
    const struct change *end = search->changes.items + search->changes.count;
    if (change->verdict == VERDICT_IMPROVED)
        return;
    for (const struct change *later = change + 1;
         later < end && later->series == change->series && !change->recovered; later++)
        if (is_made_good(search, change, later->after) &&
            (later->verdict != VERDICT_SUSPECT || change->verdict == VERDICT_SUSPECT))
            change->recovered = later->last;
}

void search_cancel(struct search *search)
{
    arena_release(&search->work);
}

struct changes search_end(struct search *search)
{
    search_cancel(search);
    for (size_t i = 0; i < search->changes.count; i++)
        find_recovery(search, &search->changes.items[i]);
    return search->changes;
}
