#include "src/analysis/noise_band.h"

#include <math.h>

enum { MAX_LEVEL_POINTS = 30, MIN_LEVEL_POINTS = 3, MIN_JUMPS = 5 };

static const double band_deviations = 2.4; /* as many as the noise rule calls unchanged */

static const uint32_t moved_verdicts = VERDICT_BIT(VERDICT_REGRESSED) | VERDICT_BIT(VERDICT_LIKELY) |
                                       VERDICT_BIT(VERDICT_SUSPECT) | VERDICT_BIT(VERDICT_CHANGED) |
                                       VERDICT_BIT(VERDICT_IMPROVED);

size_t level_start(const struct changes *changes, size_t point)
{
    size_t start = 0;
    for (size_t i = 0; i < changes->count && changes->items[i].last <= point; i++)
        start = changes->items[i].last;
    return start;
}

size_t reference_level_start(const double *centres, size_t count, const struct judgement *judgement)
{
    const double reach = 2 * judgement->limit * fabs(judgement->reference);
    size_t later = count; /* the nearest later centre that is not a gap */
    for (size_t i = count; i-- > 0;) {
        const double distance = centres[i] - judgement->reference;
        const double later_distance = later < count ? centres[later] - judgement->reference : 0;
        if (fmin(fabs(distance), fabs(later_distance)) > reach && distance * later_distance > 0)
            return later + 1;
        later = isnan(distance) ? later : i;
    }
    return 0;
}

/* The median of the centres from `first` to before `end`; NAN if fewer than `min_count` have a value. */
static double median_centre(struct arena *arena, const struct history_summary *summary, size_t first,
                            size_t end, size_t min_count)
{
    VEC(double) centres = {0};
    for (size_t i = first; i < end; i++)
        if (!isnan(summary->ranges[i].centre))
            *PUSH(arena, &centres) = summary->ranges[i].centre;
    return centres.count < min_count ? NAN : select_median(centres.items, centres.count);
}

/* For each point, the median of the points between the same changes. A drift joins its two levels. */
static double *find_levels(struct arena *arena, const struct history_summary *summary,
                           const struct changes *changes)
{
    double *levels = NEW(arena, double, summary->count);
    size_t point = 0;
    for (size_t i = 0; i <= changes->count; i++) {
        const struct change *next = i < changes->count ? &changes->items[i] : NULL;
        const size_t end = next ? next->first : summary->count;
        const double level = median_centre(arena, summary, point, end, 1);
        for (; point < end; point++)
            levels[point] = level;
        for (; next && point < next->last; point++)
            levels[point] = next->before + (next->after - next->before) * (double)(point - next->previous) /
                                               (double)(next->last - next->previous);
    }
    return levels;
}

/* The ratio of a band's edge to its level, from the jumps between successive points; NAN if they are too few
 * or mostly 0. Jumps, unlike distances from a level, are not inflated by a change that went unnoticed. */
static double ratio_from_scatter(struct arena *arena, const struct history_summary *summary)
{
    VEC(double) jumps = {0};
    for (size_t i = 0; i < summary->count; i++)
        if (summary->summaries[i].change > -1 && isfinite(summary->summaries[i].change))
            *PUSH(arena, &jumps) = log1p(summary->summaries[i].change);
    if (jumps.count < MIN_JUMPS || summary->metric->exactness == EXACT)
        return NAN;
    const double deviation = robust_deviation(jumps.items, jumps.count, 0) / M_SQRT2;
    return deviation > 0 ? exp(band_deviations * deviation) : NAN;
}

/* The same ratio from a verdict's noise, but no more than that of its limit to the level. The limit alone
 * would be too wide for other levels, as it also allows for what the other tests of the current run did. */
static double ratio_from_verdict(const struct judgement *judgement, double limit_ratio)
{
    return fmin(fmax(limit_ratio, 1 / limit_ratio),
                judgement->noise > 0 ? exp(band_deviations * judgement->noise) : NAN);
}

static double limit_value(const struct judgement *judgement)
{
    if (!judgement)
        return NAN;
    const double distance = judgement->limit * fabs(judgement->reference);
    if (!isfinite(distance) || !isfinite(judgement->change))
        return NAN;
    return judgement->reference + (judgement->change < 0 ? -distance : distance);
}

static double mirrored(double value, double about)
{
    return value > 0 && about > 0 ? about * (about / value) : about + (about - value);
}

static bool is_between(double value, double a, double b)
{
    return value > fmin(a, b) && value < fmax(a, b);
}

/* The band of a verdict, and the first point that has it. */
struct verdict_band {
    struct value_range range;
    size_t first;
    bool has_odd_reference; /* the band had to move or stretch to hold a reference that is off its level */
};

/* The band's centre is the recent level, unless the reference has left that level. */
static struct verdict_band verdict_band_of(struct arena *arena, const struct history_summary *summary,
                                           size_t start, struct judged_points judged, double limit)
{
    const size_t end = judged.reference + 1, first = MAX(start, end - MIN(end, MAX_LEVEL_POINTS));
    const double reference = judged.judgement->reference;
    const double recent = summary->summaries->run_set.order->machine->has_columns
                              ? NAN
                              : median_centre(arena, summary, first, end, MIN_LEVEL_POINTS);
    const double level = is_between(recent, limit, mirrored(limit, reference)) ? recent : reference;
    const double opposite = mirrored(limit, level);
    const bool is_odd =
        !isnan(recent) && recent != reference && (level != recent || !is_between(reference, limit, opposite));
    return (struct verdict_band){
        {fmin(fmin(limit, opposite), reference), level, fmax(fmax(limit, opposite), reference), false, false},
        MIN(is_odd ? judged.reference : start, judged.current),
        is_odd};
}

/* The ratio of the band's edge to each level outside the verdict's band. The limit for an odd reference says
 * little about the noise, so the history's own scatter then comes first. */
static double level_ratio(struct arena *arena, const struct history_summary *summary,
                          const struct judgement *judgement, const struct verdict_band *own)
{
    const double limit = limit_value(judgement);
    const double scatter = isnan(limit) || own->has_odd_reference ? ratio_from_scatter(arena, summary) : NAN;
    return isnan(limit) || !isnan(scatter) ? scatter
                                           : ratio_from_verdict(judgement, limit / own->range.centre);
}

struct noise_band noise_band_of(struct arena *arena, const struct history_summary *summary,
                                const struct changes *changes, struct judged_points judged)
{
    struct noise_band band = {NEW(arena, struct value_range, summary->count), limit_value(judged.judgement),
                              NAN};
    const bool has_columns = summary->summaries->run_set.order->machine->has_columns,
               is_judged = !isnan(band.limit);
    const size_t start = level_start(changes, judged.reference);
    const struct verdict_band own =
        is_judged ? verdict_band_of(arena, summary, start, judged, band.limit) : (struct verdict_band){0};
    const double ratio = has_columns ? NAN : level_ratio(arena, summary, judged.judgement, &own);
    const double *levels = find_levels(arena, summary, changes);
    band.width = ratio >= 1 && isfinite(ratio) ? ratio - 1 : NAN;
    for (size_t i = 0; i < summary->count; i++) {
        const double level = levels[i] > 0 && !isnan(band.width) ? levels[i] : NAN;
        const bool is_compared = i >= own.first && i <= MAX(judged.current, judged.reference);
        band.ranges[i] = is_judged && (is_compared || has_columns)
                             ? own.range
                             : (struct value_range){level / ratio, level, level * ratio, false, false};
    }
    return band;
}

/* The start of the largest lasting change between the two points that goes the verdict's way, or SIZE_MAX. */
static size_t lasting_onset(const struct changes *changes, struct judged_points judged)
{
    const double sign = judged.judgement->current > judged.judgement->reference ? 1 : -1;
    size_t onset = SIZE_MAX;
    double largest = 0;
    for (size_t i = 0; i < changes->count; i++) {
        const struct change *change = &changes->items[i];
        const double size = sign * (change->after - change->before);
        if (change->last > judged.reference && change->first <= judged.current && size > largest) {
            onset = change->first;
            largest = size;
        }
    }
    return onset;
}

/* Whether a point is like current: failed too, or beyond the verdict's limit on the same side. */
static bool is_like_current(const struct value_range *range, const struct judgement *judgement)
{
    const double limit = limit_value(judgement);
    if (judgement->verdict == VERDICT_FAILED)
        return range->failed;
    return judgement->change < 0 ? range->centre < limit : range->centre > limit;
}

size_t change_onset(const struct history_summary *summary, const struct changes *changes,
                    struct judged_points judged)
{
    const struct judgement *judgement = judged.judgement;
    if (!judgement || judged.reference >= judged.current ||
        !(VERDICT_BIT(judgement->verdict) & (moved_verdicts | VERDICT_BIT(VERDICT_FAILED))))
        return SIZE_MAX;
    size_t onset = judgement->verdict == VERDICT_FAILED ? SIZE_MAX : lasting_onset(changes, judged);
    if (onset != SIZE_MAX)
        return onset;
    onset = judged.current;
    for (size_t point = onset - 1; point > judged.reference; point--) {
        const struct value_range *range = &summary->ranges[point];
        if (is_like_current(range, judgement))
            onset = point;
        else if (!isnan(range->centre))
            break;
    }
    return onset;
}
