#include "src/analysis/history_summary.h"

#include <math.h>

/* A jump is the size of the logarithm of the ratio of two successive centres. To be odd, a point's jumps must
 * be this many times the history's median jump, and at least the minimum. */
static const double odd_jump_factor = 6, min_odd_jump = 0.05;

/* Sets `is_odd` where a centre lies far from two neighbours that agree. Never for an exact metric. */
static void mark_odd_points(struct arena *arena, const struct history_summary *summary)
{
    VEC(struct value_range *) ranges = {0};
    VEC(double) jumps = {0};
    for (size_t i = 0; i < summary->count; i++)
        if (summary->ranges[i].centre > 0)
            *PUSH(arena, &ranges) = &summary->ranges[i];
    for (size_t i = 1; i < ranges.count; i++)
        *PUSH(arena, &jumps) = fabs(log(ranges.items[i]->centre / ranges.items[i - 1]->centre));
    const double limit = fmax(odd_jump_factor * median_of(jumps.items, jumps.count), min_odd_jump);
    for (size_t i = 1; summary->metric->exactness != EXACT && i < jumps.count; i++) {
        const double jump = fmin(jumps.items[i - 1], jumps.items[i]);
        ranges.items[i]->is_odd =
            jump >= limit && fabs(log(ranges.items[i + 1]->centre / ranges.items[i - 1]->centre)) < jump / 2;
    }
}

struct history_summary history_summary_of(struct arena *arena, const struct history *history)
{
    const size_t count = machine_point_count(history->machine);
    struct history_summary summary = {NEW(arena, struct point_summary, count),
                                      NEW(arena, struct value_range, count), count, history->metric};
    double last = NAN;
    for (size_t i = 0; i < count; i++) {
        const struct run_set run_set = machine_point(history->machine, i);
        const struct measurement *measurement = history_measurement(arena, history, run_set);
        const struct spread spread = spread_of(arena, run_set_label(arena, run_set), measurement);
        const bool has_value = spread_has_value(&spread);
        summary.summaries[i] =
            (struct point_summary){spread, run_set, has_value ? (spread.centre - last) / fabs(last) : NAN};
        summary.ranges[i] = spread_range(&spread);
        last = has_value ? spread.centre : last;
    }
    mark_odd_points(arena, &summary);
    return summary;
}
