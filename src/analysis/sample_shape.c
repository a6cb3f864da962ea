#include "src/analysis/sample_shape.h"

#include <math.h>

enum { MIN_WARM_UP_SAMPLES = 8, MIN_TWO_MODE_SAMPLES = 10, MIN_MODE_SAMPLES = 3 };

static const double min_distance = 0.02; /* between two modes, or of a warm-up, as a fraction of the value */

static const double max_warm_up_share = 1.0 / 3, warm_up_deviations = 3;
static const double max_warm_up_chance = 0.001; /* that the first samples are so bad in any sequence */
static const double lone_warm_up_factor = 3; /* by which a single first sample exceeds all later excesses */

static const double min_mode_share = 0.1;
static const double max_valley_height = 0.4, min_valley_score = 3.2; /* against the lower peak */
static const double min_gap_deviations = 6; /* an empty gap this wide makes two modes even of few samples */
static const double tick_tolerance = 0.001; /* of a tick, for samples that were rounded when written */
static const double max_stray_share = 0.1;  /* of the shorter phase: samples that belong to the other phase */

/* How many of the first values to take so that those above `fence` outnumber the others by most. */
static size_t leading_count_above(const double *values, size_t count, double fence)
{
    size_t best = 0;
    int64_t lead = 0, best_lead = 0;
    for (size_t i = 0; values[0] > fence && i < count; i++) {
        lead += values[i] > fence ? 1 : -1;
        if (lead > best_lead) {
            best_lead = lead;
            best = i + 1;
        }
    }
    return best;
}

/* Whether the first `leading` values lie above the later ones by more than chance would put them. */
static bool lead_is_significant(const double *values, size_t count, size_t leading, double level)
{
    const double typical = median_of(values, leading);
    double worst_later = level;
    size_t as_bad = 0;
    for (size_t i = leading; i < count; i++) {
        as_bad += values[i] >= (typical + level) / 2;
        worst_later = fmax(worst_later, values[i]);
    }
    const double share = (double)(as_bad + leading) / (double)count;
    return values[0] - level > lone_warm_up_factor * (worst_later - level) ||
           (leading > 1 && pow(share, (double)leading) < max_warm_up_chance);
}

/* The second half of the samples is taken as steady. */
static size_t count_warm_up(struct arena *arena, const struct spread *spread)
{
    const size_t count = spread->count, half = count / 2;
    if (count < MIN_WARM_UP_SAMPLES)
        return 0;
    double *worse = NEW(arena, double, count);
    for (size_t i = 0; i < count; i++)
        worse[i] = metric_worse_sign(spread->measurement->metric) * spread->values[i];
    const double level = median_of(worse + half, count - half);
    const double deviation =
        robust_deviation(sorted_copy(arena, worse + half, count - half), count - half, level);
    const size_t leading = leading_count_above(
        worse, count, level + fmax(warm_up_deviations * deviation, min_distance * fabs(level)));
    return leading && (double)leading <= max_warm_up_share * (double)count &&
                   lead_is_significant(worse, count, leading, level)
               ? leading
               : 0;
}

/* Otsu's threshold: how many values belong to the lower class. The outer 5% count as if they lay at the edge
 * of the rest, so that a far outlier does not become a class. */
static size_t best_split(const double *sorted, size_t count)
{
    const double low = sorted[count / 20], high = sorted[count - 1 - count / 20];
    double total = 0, below = 0, best_score = 0;
    size_t best = 0;
    for (size_t i = 0; i < count; i++)
        total += clamp(sorted[i], low, high) - low;
    for (size_t i = 1; i < count; i++) {
        below += clamp(sorted[i - 1], low, high) - low;
        const double lower = (double)i, upper = (double)(count - i);
        const double score = sqrt(lower * upper) * ((total - below) / upper - below / lower);
        if (score > best_score) {
            best_score = score;
            best = i;
        }
    }
    return best;
}

static double count_near(const double *values, size_t count, double centre, double reach)
{
    size_t near = 0;
    for (size_t i = 0; i < count; i++)
        near += fabs(values[i] - centre) <= reach;
    return (double)near;
}

/* Whether clearly fewer samples lie midway between the modes than at either, in windows of equal width. */
static bool has_valley(const double *sorted, size_t count, const struct mode modes[2])
{
    const double reach = (modes[1].centre - modes[0].centre) / 5;
    const double peak = fmin(count_near(sorted, count, modes[0].centre, reach),
                             count_near(sorted, count, modes[1].centre, reach));
    const double valley = count_near(sorted, count, modes[0].centre / 2 + modes[1].centre / 2, reach);
    return valley <= max_valley_height * peak && peak - valley >= min_valley_score * sqrt(peak + valley);
}

static bool has_wide_gap(const double *sorted, size_t count, size_t split)
{
    const double variance =
        fmax(squared_deviations(sorted, split) / (double)(split - 1),
             squared_deviations(sorted + split, count - split) / (double)(count - split - 1));
    return sorted[split] - sorted[split - 1] > min_gap_deviations * sqrt(variance);
}

/* Whether all samples are whole multiples of `tick`, as they are if that is the resolution of a timer. */
static bool is_resolution(const double *values, size_t count, double tick)
{
    for (size_t i = 0; i < count; i++)
        if (fabs(remainder(values[i], tick)) > tick_tolerance * tick)
            return false;
    return true;
}

static void find_modes(struct sample_shape *shape, const double *sorted, size_t count)
{
    const size_t split = count < MIN_TWO_MODE_SAMPLES ? 0 : best_split(sorted, count),
                 fewer = MIN(split, count - split);
    if (fewer < MIN_MODE_SAMPLES || (double)fewer < min_mode_share * (double)count)
        return;
    struct mode *modes = shape->modes;
    modes[0] = (struct mode){quantile_of_sorted(sorted, split, 0.5), split};
    modes[1] = (struct mode){quantile_of_sorted(sorted + split, count - split, 0.5), count - split};
    shape->has_two_modes = modes[1].centre - modes[0].centre > min_distance * fabs(modes[0].centre) &&
                           (has_valley(sorted, count, modes) || has_wide_gap(sorted, count, split)) &&
                           !is_resolution(sorted, count, modes[1].centre - modes[0].centre);
}

/* Turns two modes into two phases if nearly all samples of one mode come first. `values` follow the warm-up.
 */
static void find_phases(struct sample_shape *shape, const double *values, size_t count,
                        double highest_of_lower)
{
    const bool starts_high = values[0] > highest_of_lower;
    const struct mode *first = &shape->modes[starts_high], *second = &shape->modes[!starts_high];
    size_t strays = 0;
    for (size_t i = 0; i < first->count; i++)
        strays += (values[i] > highest_of_lower) != starts_high;
    if ((double)strays > max_stray_share * (double)MIN(first->count, count - first->count))
        return;
    shape->has_two_modes = false;
    shape->first_phase = shape->warm_up + first->count;
    shape->first_phase_change = (first->centre - second->centre) / fabs(second->centre);
}

static void find_outliers(struct sample_shape *shape, const struct spread *spread)
{
    double farthest = 0;
    for (size_t i = shape->warm_up; i < spread->count; i++) {
        const double distance = spread->values[i] - spread->centre;
        if (is_outlier(&spread->summary, spread->values[i])) {
            shape->outliers++;
            farthest = fabs(distance) > fabs(farthest) ? distance : farthest;
        }
    }
    shape->farthest_change = farthest / fabs(spread->centre);
}

struct sample_shape sample_shape_of(struct arena *arena, const struct spread *spread)
{
    struct sample_shape shape = {0};
    if (!spread_has_value(spread) || spread->measurement->statistic)
        return shape;
    shape.warm_up = count_warm_up(arena, spread);
    const size_t steady_count = spread->count - shape.warm_up;
    const double *steady =
        !shape.warm_up ? spread->sorted : sorted_copy(arena, spread->values + shape.warm_up, steady_count);
    const double level = quantile_of_sorted(steady, steady_count, 0.5);
    if (shape.warm_up)
        shape.warm_up_change = (median_of(spread->values, shape.warm_up) - level) / fabs(level);
    find_modes(&shape, steady, steady_count);
    if (shape.has_two_modes)
        find_phases(&shape, spread->values + shape.warm_up, steady_count, steady[shape.modes[0].count - 1]);
    else
        find_outliers(&shape, spread);
    return shape;
}
