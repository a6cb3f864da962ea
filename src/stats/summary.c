#include "src/stats/summary.h"

#include <math.h>
#include <string.h>

#include "src/stats/robust.h"

enum { FEW = 32 }; /* most measurements: sorted by insertion */
enum { ON_STACK = 1024 };

const char *const aggregate_names[AGGREGATE_COUNT] = {"median", "mean", "min", "max"};

static int compare_values(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

void sort_values(double *values, size_t count)
{
    if (count > FEW) {
        sort_items(values, count, sizeof *values, compare_values);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        const double value = values[i];
        size_t place = i;
        for (; place && values[place - 1] > value; place--)
            values[place] = values[place - 1];
        values[place] = value;
    }
}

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

double median_of(const double *values, size_t count)
{
    if (count <= 1)
        return count ? *values : NAN;
    struct arena scratch = {0};
    double few[ON_STACK];
    double *copy = count <= ON_STACK ? few : NEW(&scratch, double, count);
    const double median = select_median(memcpy(copy, values, count * sizeof *values), count);
    arena_release(&scratch);
    return median;
}

double mean_of(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return count ? sum / (double)count : NAN;
}

static double min_of(const double *values, size_t count)
{
    double min = count ? *values : NAN;
    for (size_t i = 1; i < count; i++)
        min = MIN(min, values[i]);
    return min;
}

static double max_of(const double *values, size_t count)
{
    double max = count ? *values : NAN;
    for (size_t i = 1; i < count; i++)
        max = MAX(max, values[i]);
    return max;
}

double aggregate_of(enum aggregate aggregate, const double *values, size_t count)
{
    static double (*const functions[AGGREGATE_COUNT])(const double *, size_t) = {median_of, mean_of, min_of,
                                                                                 max_of};
    return functions[aggregate](values, count);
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
