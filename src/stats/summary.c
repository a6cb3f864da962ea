#include "src/stats/summary.h"

#include <math.h>

const char *const aggregate_names[AGGREGATE_COUNT] = {"median", "mean", "min", "max"};

double *sorted_copy(struct arena *arena, const double *values, size_t count)
{
    double *copy = NEW(arena, double, count);
    for (size_t i = 0; i < count; i++)
        copy[i] = values[i];
    sort_values(copy, count);
    return copy;
}

double quantile_of_sorted(const double *sorted, size_t count, double fraction)
{
    const double position = fraction * (double)(count - 1), weight = position - floor(position);
    const double below = sorted[(size_t)position], above = sorted[(size_t)ceil(position)];
    return below == above ? below : below * (1 - weight) + above * weight;
}

double mean_of(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return count ? sum / (double)count : NAN;
}

double aggregate_of(enum aggregate aggregate, const double *values, size_t count)
{
    if (aggregate == AGGREGATE_MEDIAN)
        return median_of(values, count);
    if (aggregate == AGGREGATE_MEAN)
        return mean_of(values, count);
    double extreme = count ? *values : NAN;
    for (size_t i = 1; i < count; i++)
        extreme = aggregate == AGGREGATE_MIN ? MIN(extreme, values[i]) : MAX(extreme, values[i]);
    return extreme;
}

double squared_deviations(const double *values, size_t count)
{
    const double mean = mean_of(values, count);
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (values[i] - mean) * (values[i] - mean);
    return sum;
}

struct summary summarize(const double *values, size_t count)
{
    struct summary summary = {count, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN};
    if (!count)
        return summary;
    struct arena scratch = {0};
    double *sorted = sorted_copy(&scratch, values, count);
    summary.min = sorted[0];
    summary.q1 = quantile_of_sorted(sorted, count, 0.25);
    summary.median = quantile_of_sorted(sorted, count, 0.5);
    summary.q3 = quantile_of_sorted(sorted, count, 0.75);
    summary.max = sorted[count - 1];
    summary.mean = mean_of(values, count);
    if (count > 1) {
        const bool all_equal = summary.min == summary.max; /* the mean's rounding is no spread */
        summary.stddev = all_equal ? 0 : sqrt(squared_deviations(values, count) / (double)(count - 1));
        summary.cv = summary.mean != 0 ? summary.stddev / fabs(summary.mean) : NAN;
        for (size_t i = 0; i < count; i++)
            sorted[i] = fabs(sorted[i] - summary.median);
        summary.mad = median_of(sorted, count);
    }
    arena_release(&scratch);
    return summary;
}

bool is_outlier(const struct summary *summary, double value)
{
    const double reach = 1.5 * (summary->q3 - summary->q1);
    return summary->count >= 5 && (value < summary->q1 - reach || value > summary->q3 + reach);
}
