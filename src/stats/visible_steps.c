#include "src/stats/visible_steps.h"

#include <math.h>

#include "src/base/arena.h"

enum {
    SIDE_VALUES =
        5, /* on each side of a step; near an end of the series, the other side makes up for any lack */
    WINDOW_VALUES = 2 * SIDE_VALUES,
    MIN_END_VALUES = 2,       /* one value at an end is an outlier so far */
    MIN_EXCURSION_VALUES = 3, /* two values that have come back were outliers */
};

static const double gap_for_two_values = 0.4, min_gap_per_scatter = 0.25;

/* The fewer values the shorter side has, the wider the gap must be: 49% for two, and 11% for five. */
static double min_gap(size_t short_side)
{
    return gap_for_two_values / (double)(short_side - 1);
}

struct interval {
    double low, high;
};

static struct interval interval_of(const double *values, size_t first, size_t end)
{
    struct interval interval = {INFINITY, -INFINITY};
    for (size_t i = first; i < end; i++)
        interval = (struct interval){MIN(interval.low, values[i]), MAX(interval.high, values[i])};
    return interval;
}

/* In wild noise, two sides are now and then apart by chance, but by little against their own scatter. */
static bool lie_apart(struct interval a, struct interval b, size_t short_side)
{
    const double gap = MAX(a.low - b.high, b.low - a.high), scatter = MIN(a.high - a.low, b.high - b.low);
    return gap >= min_gap(short_side) && gap >= min_gap_per_scatter * scatter;
}

static bool separates_window(const double *values, size_t count, size_t index)
{
    const size_t short_side = MIN(MIN(index, count - index), SIDE_VALUES);
    const size_t before = MIN(index, WINDOW_VALUES - short_side),
                 after = MIN(count - index, WINDOW_VALUES - short_side);
    return short_side >= MIN_END_VALUES && MAX(before, after) >= SIDE_VALUES &&
           lie_apart(interval_of(values, index - before, index), interval_of(values, index, index + after),
                     short_side);
}

/* Whether the values from `first` to `end` lie apart from a whole window before them and after them. */
static bool is_excursion(const double *values, size_t count, size_t first, size_t end)
{
    if (first < MIN_END_VALUES || end + MIN_END_VALUES > count)
        return false;
    const struct interval before = interval_of(values, first - MIN(first, WINDOW_VALUES), first),
                          after = interval_of(values, end, MIN(end + WINDOW_VALUES, count));
    const struct interval around = {MIN(before.low, after.low), MAX(before.high, after.high)};
    return lie_apart(interval_of(values, first, end), around, end - first);
}

bool is_visible_step(const double *values, size_t count, size_t index)
{
    if (fabs(values[index] - values[index - 1]) < min_gap(SIDE_VALUES))
        return false;
    for (size_t length = MIN_EXCURSION_VALUES; length < SIDE_VALUES; length++)
        if (is_excursion(values, count, index, index + length) ||
            is_excursion(values, count, index - MIN(index, length), index))
            return true;
    return separates_window(values, count, index);
}
