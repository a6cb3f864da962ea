#include "src/stats/robust.h"

#include <math.h>
#include <string.h>

#include "src/base/arena.h"
#include "src/base/simd.h"

enum { MAX_FEW = 32 };     /* for so few values, as in most measurements, quadratic methods are fastest */
enum { MAX_VERY_FEW = 7 }; /* for so few values, vectors do not pay */
enum { MAX_STACK_VALUES = 1024, MAX_PARTITIONS = 64 };

static int compare_values(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

void sort_values(double *values, size_t count)
{
    if (count > MAX_FEW) {
        sort_items(values, count, sizeof *values, compare_values);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        const double value = values[i];
        size_t slot = i;
        for (; slot && values[slot - 1] > value; slot--)
            values[slot] = values[slot - 1];
        values[slot] = value;
    }
}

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

/* The values at the ranks `low` and `high`. A value's rank is the number of smaller values, so equal values
 * share a rank. Compares all with all, but in vectors and without a branch. `padded_count` is a constant. */
__attribute__((always_inline)) static inline struct middle
select_by_ranking(const double *values, size_t count, size_t padded_count, size_t low, size_t high)
{
    double padded[MAX_FEW];
    int64_t below[MAX_FEW] = {0};
    for (size_t j = 0; j < padded_count; j++)
        padded[j] = values[MIN(j, count - 1)];
    for (size_t i = 0; i < count; i++)
#pragma GCC unroll 8
        for (size_t j = 0; j < padded_count; j++)
            below[j] += values[i] < padded[j];
    double sorted[MAX_FEW];
    for (size_t j = 0; j < padded_count; j++)
        sorted[j] = NAN;
    for (size_t j = 0; j < count; j++)
        sorted[below[j]] = padded[j];
    while (low && isnan(sorted[low]))
        low--;
    while (high && isnan(sorted[high]))
        high--;
    return (struct middle){sorted[low], sorted[high]};
}

VECTORISED static struct middle select_among_few(const double *values, size_t count, size_t low, size_t high)
{
    return count <= MAX_FEW / 4 ? select_by_ranking(values, count, MAX_FEW / 4, low, high)
                                : select_by_ranking(values, count, MAX_FEW, low, high);
}

/* As select_nth(), by quickselect. Leaves the smaller values before the nth. */
static double select_among_many(double *values, size_t count, size_t nth)
{
    for (size_t round = 0; count > 1 && round < MAX_PARTITIONS; round++) {
        const double first = values[0], last = values[count - 1];
        const double pivot = clamp(values[count / 2], MIN(first, last), MAX(first, last));
        size_t split = partition(values, count, pivot);
        if (!split) { /* the pivot is the minimum, so split off the values that equal it */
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
    sort_values(values, count); /* a single value, unless every pivot was bad */
    return values[nth];
}

double select_nth(double *values, size_t count, size_t nth)
{
    return count <= MAX_FEW ? select_among_few(values, count, nth, nth).low
                            : select_among_many(values, count, nth);
}

static struct middle select_middle_of_many(double *values, size_t count)
{
    const double high = select_among_many(values, count, count / 2);
    double low = count % 2 ? high : values[0];
    for (size_t i = 1; count % 2 == 0 && i < count / 2; i++)
        low = MAX(low, values[i]);
    return (struct middle){low, high};
}

static double mean_of_middle(struct middle middle)
{
    return middle.low == middle.high ? middle.low : middle.low / 2 + middle.high / 2;
}

struct middle select_middle(double *values, size_t count)
{
    if (!count)
        return (struct middle){NAN, NAN};
    return count <= MAX_FEW ? select_among_few(values, count, (count - 1) / 2, count / 2)
                            : select_middle_of_many(values, count);
}

double select_median(double *values, size_t count)
{
    return mean_of_middle(select_middle(values, count));
}

/* An insertion sort without branches. */
static double median_of_very_few(const double *values, size_t count)
{
    double sorted[MAX_VERY_FEW];
    for (size_t i = 0; i < count; i++) {
        double value = values[i];
        for (size_t j = 0; j < i; j++) {
            const double lesser = MIN(sorted[j], value);
            value = MAX(sorted[j], value);
            sorted[j] = lesser;
        }
        sorted[i] = value;
    }
    return mean_of_middle((struct middle){sorted[(count - 1) / 2], sorted[count / 2]});
}

double median_of(const double *values, size_t count)
{
    if (count <= MAX_VERY_FEW)
        return count ? median_of_very_few(values, count) : NAN;
    struct arena scratch = {0};
    double on_stack[MAX_STACK_VALUES];
    double *copy = count <= MAX_STACK_VALUES ? on_stack : NEW(&scratch, double, count);
    const double median = select_median(memcpy(copy, values, count * sizeof *values), count);
    arena_release(&scratch);
    return median;
}

double robust_deviation(double *values, size_t count, double centre)
{
    for (size_t i = 0; i < count; i++)
        values[i] = fabs(values[i] - centre);
    return DEVIATIONS_PER_MAD * select_median(values, count);
}
