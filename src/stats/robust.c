#include "src/stats/robust.h"

#include <math.h>

#include "src/base/simd.h"
#include "src/stats/summary.h"

enum { FEW = 32, MAX_PARTITIONS = 64, HUBER_ROUNDS = 2 };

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

struct middle {
    double low, high;
};

/* The values at two places among the sorted few. The number below a value is its place, which equal ones
 * share. That compares all with all, but in vectors and without a branch. `room` is a constant. */
__attribute__((always_inline)) static inline struct middle rank_few(const double *values, size_t count,
                                                                    size_t room, size_t low, size_t high)
{
    double own[FEW];
    int64_t below[FEW] = {0};
    for (size_t j = 0; j < room; j++)
        own[j] = values[MIN(j, count - 1)];
    for (size_t i = 0; i < count; i++)
#pragma GCC unroll 8
        for (size_t j = 0; j < room; j++)
            below[j] += values[i] < own[j];
    double sorted[FEW];
    for (size_t j = 0; j < room; j++)
        sorted[j] = NAN;
    for (size_t j = 0; j < count; j++)
        sorted[below[j]] = own[j];
    while (low && isnan(sorted[low]))
        low--;
    while (high && isnan(sorted[high]))
        high--;
    return (struct middle){sorted[low], sorted[high]};
}

VECTORISED static struct middle select_among_few(const double *values, size_t count, size_t low, size_t high)
{
    return count <= FEW / 4 ? rank_few(values, count, FEW / 4, low, high)
                            : rank_few(values, count, FEW, low, high);
}

/* Leaves the lesser values before the nth. */
static double select_among_many(double *values, size_t count, size_t nth)
{
    for (size_t round = 0; count > 1 && round < MAX_PARTITIONS; round++) {
        const double first = values[0], last = values[count - 1];
        const double pivot = clamp(values[count / 2], MIN(first, last), MAX(first, last));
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

double select_nth(double *values, size_t count, size_t nth)
{
    return count <= FEW ? select_among_few(values, count, nth, nth).low
                        : select_among_many(values, count, nth);
}

static struct middle middle_of_many(double *values, size_t count)
{
    const double high = select_among_many(values, count, count / 2);
    double low = count % 2 ? high : values[0];
    for (size_t i = 1; count % 2 == 0 && i < count / 2; i++)
        low = MAX(low, values[i]);
    return (struct middle){low, high};
}

double select_median(double *values, size_t count)
{
    if (!count)
        return NAN;
    const struct middle middle = count <= FEW ? select_among_few(values, count, (count - 1) / 2, count / 2)
                                              : middle_of_many(values, count);
    return middle.low == middle.high ? middle.low : middle.low / 2 + middle.high / 2;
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
