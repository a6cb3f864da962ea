#include "src/stats/robust.h"

#include <math.h>

#include "src/stats/summary.h"

enum { MOST_PARTITIONS = 64, HUBER_ROUNDS = 2 };

/* Moves the values below `limit` to the front, and counts them. Noise defeats the branch predictor,
 * so the loop has no branch. */
static size_t partition(double *values, size_t count, double limit)
{
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        const double value = values[i];
        values[i] = values[below];
        values[below] = value;
        below += value < limit;
    }
    return below;
}

double select_nth(double *values, size_t count, size_t nth)
{
    for (size_t round = 0; count > 1 && round < MOST_PARTITIONS; round++) {
        const double first = values[0], last = values[count - 1];
        const double pivot = clamp(values[count / 2], LESSER(first, last), GREATER(first, last));
        size_t split = partition(values, count, pivot);
        if (!split) { /* the pivot is the least, so its equals are what can be split off */
            split = partition(values, count, nextafter(pivot, INFINITY));
            if (nth < split)
                return pivot;
        }
        if (nth < split) {
            count = split;
        } else {
            values += split;
            count -= split;
            nth -= split;
        }
    }
    sort_values(values, count); /* one value, unless every pivot was a bad one */
    return values[nth];
}

double select_median(double *values, size_t count)
{
    if (!count)
        return NAN;
    const double above = select_nth(values, count, count / 2);
    double below = count % 2 ? above : values[0];
    for (size_t i = 1; count % 2 == 0 && i < count / 2; i++)
        below = GREATER(below, values[i]);
    return below == above ? below : below / 2 + above / 2;
}

double robust_deviation(double *values, size_t count, double centre)
{
    for (size_t i = 0; i < count; i++)
        values[i] = fabs(values[i] - centre);
    return DEVIATIONS_PER_MAD * select_median(values, count);
}

double huber_mean(const double *values, size_t count, double reach)
{
    if (count == 1)
        return *values;
    double mean = median_of(values, count);
    for (size_t round = 0; count && round < HUBER_ROUNDS; round++) {
        double pull = 0;
        for (size_t i = 0; i < count; i++)
            pull += clamp(values[i] - mean, -reach, reach);
        mean += pull / (double)count;
    }
    return mean;
}
