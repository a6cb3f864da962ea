#include "src/stats/visible_steps.h"

#include <math.h>

#include "src/base/arena.h"
#include "src/stats/robust.h"

enum {
    SIDE_VALUES =
        5, /* on each side of a step; near an end of the series, the other side makes up for any lack */
    WINDOW_VALUES = 2 * SIDE_VALUES,
    MIN_END_VALUES = 2,       /* one value at an end is an outlier so far */
    MIN_EXCURSION_VALUES = 3, /* two values that have come back were outliers */
};

static const double gap_for_two_values = 0.4;

/* The fewer values the shorter side has, the wider the gap must be: 49% for two, and 11% for five. */
static double min_gap(size_t short_side)
{
    return gap_for_two_values / (double)(short_side - 1);
}

static struct interval interval_of(const double *values, size_t first, size_t end)
{
    struct interval interval = {INFINITY, -INFINITY};
    for (size_t i = first; i < end; i++)
        interval = (struct interval){MIN(interval.low, values[i]), MAX(interval.high, values[i])};
    return interval;
}

/* The median distance between neighbours, within a window on either side of `index`. */
static double typical_jump(const double *values, size_t count, size_t index)
{
    const size_t end = MIN(index + WINDOW_VALUES, count);
    double jumps[2 * WINDOW_VALUES];
    size_t jump_count = 0;
    for (size_t i = index - MIN(index, WINDOW_VALUES) + 1; i < end; i++)
        jumps[jump_count++] = fabs(values[i] - values[i - 1]);
    return select_median(jumps, jump_count);
}

static double width_of(struct interval gap)
{
    return gap.high - gap.low;
}

static struct interval wider_of(struct interval a, struct interval b)
{
    return width_of(b) > width_of(a) ? b : a;
}

static const struct interval no_gap = {0, 0};

/* The gap between two intervals, if it is wide enough for so many values on the shorter side. */
static struct interval gap_if_wide(struct interval a, struct interval b, size_t short_side)
{
    const struct interval gap = {MIN(a.high, b.high), MAX(a.low, b.low)};
    return width_of(gap) >= min_gap(short_side) ? gap : no_gap;
}

/* As gap_if_wide(), between the two sides of the window around a step at `index`. */
static struct interval step_gap(const double *values, size_t count, size_t index)
{
    const size_t short_side = MIN(MIN(index, count - index), SIDE_VALUES);
    const size_t before = MIN(index, WINDOW_VALUES - short_side),
                 after = MIN(count - index, WINDOW_VALUES - short_side);
    if (short_side < MIN_END_VALUES || MAX(before, after) < SIDE_VALUES)
        return no_gap;
    return gap_if_wide(interval_of(values, index - before, index), interval_of(values, index, index + after),
                       short_side);
}

/* As gap_if_wide(), between the values from `first` to `end` and a whole window before and after them. */
static struct interval excursion_gap(const double *values, size_t count, size_t first, size_t end)
{
    if (first < MIN_END_VALUES || end + MIN_END_VALUES > count)
        return no_gap;
    const struct interval before = interval_of(values, first - MIN(first, WINDOW_VALUES), first),
                          after = interval_of(values, end, MIN(end + WINDOW_VALUES, count));
    const struct interval around = {MIN(before.low, after.low), MAX(before.high, after.high)};
    return gap_if_wide(interval_of(values, first, end), around, end - first);
}

/* In wild noise, two sides are now and then apart by chance, but by less than the typical jump. */
struct interval gap_of_visible_step(const double *values, size_t count, size_t index)
{
    if (fabs(values[index] - values[index - 1]) < min_gap(SIDE_VALUES))
        return no_gap;
    struct interval gap = step_gap(values, count, index);
    for (size_t length = MIN_EXCURSION_VALUES; length < SIDE_VALUES; length++) {
        gap = wider_of(gap, excursion_gap(values, count, index, index + length));
        gap = wider_of(gap, excursion_gap(values, count, index - MIN(index, length), index));
    }
    return width_of(gap) > 0 && width_of(gap) >= typical_jump(values, count, index) ? gap : no_gap;
}

bool is_visible_step(const double *values, size_t count, size_t index)
{
    return width_of(gap_of_visible_step(values, count, index)) > 0;
}
