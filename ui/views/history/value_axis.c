#include "ui/views/history/value_axis.h"

enum { MIN_POINTS_TO_CUT = 10, POINTS_PER_FAR_POINT = 20 };

/* As fractions of the values: the least that the axis spans, so that a tiny difference does not fill it. */
static const double min_span = 0.04, min_exact_span = 0.004;

static const double min_log_ratio = 8; /* of the largest value to the smallest */

/* A far point lies this many times the others' span beyond them, and is this many times as large or small. */
static const double far_spans = 6, far_ratio = 2;

static const double headroom = 0.4; /* of the others' span, on the side of a far point */

struct values VEC_OF(double);

/* The sorted centres of all lines. Counts and omits those that a stated logarithmic scale cannot show. */
static struct values shown_centres(struct arena *arena, struct history_chart *chart,
                                   const struct charted_history *history, enum y_scale scale)
{
    struct values values = {0};
    for (size_t i = 0; i < history->line_count * chart->count; i++) {
        const double centre = history->lines[i / chart->count].ranges[chart->first + i % chart->count].centre;
        if (scale == SCALE_LOG && centre <= 0)
            chart->unplotted++;
        else if (isfinite(centre))
            *PUSH(arena, &values) = centre;
    }
    if (values.count)
        sort_values(values.items, values.count);
    return values;
}

/* Covers the range, as far as that keeps an axis of values above 0 fit for a logarithmic scale. */
static void cover_range(struct axis *axis, const struct value_range *range)
{
    if (isfinite(range->low) && (range->low > 0 || axis->low <= 0))
        axis_cover(axis, range->low);
    if (isfinite(range->high) && (range->high > 0 || axis->low <= 0))
        axis_cover(axis, range->high);
}

static void cover_verdict_band(struct axis *axis, const struct history_chart *chart,
                               const struct charted_history *history)
{
    if (history->band.ranges && history->judged.judgement &&
        history->judged.current - chart->first < chart->count)
        cover_range(axis, &history->band.ranges[history->judged.current]);
}

/* The lowest and highest that a value may be without being far from the bulk of the values. */
static struct axis near_bounds(const struct values *values, const struct history_chart *chart,
                               const struct charted_history *history)
{
    if (values->count < MIN_POINTS_TO_CUT || values->items[0] <= 0 || history->line_count > 1)
        return (struct axis){.low = -INFINITY, .high = INFINITY};
    const size_t outer = MAX(values->count / POINTS_PER_FAR_POINT, 1);
    struct axis bulk = {.low = values->items[outer], .high = values->items[values->count - 1 - outer]};
    cover_verdict_band(&bulk, chart, history);
    const double reach = fmax(pow(bulk.high / bulk.low, far_spans), far_ratio);
    return (struct axis){.low = bulk.low / reach, .high = bulk.high * reach};
}

/* Extends the axis on each side on which some of the sorted values lie beyond the `near` bounds. */
static void add_headroom(struct axis *axis, const struct values *values, const struct axis *near)
{
    const double factor = pow(axis->high / axis->low, headroom);
    if (values->items[0] < near->low)
        axis->low /= factor;
    if (values->items[values->count - 1] > near->high && isfinite(axis->high * factor))
        axis->high *= factor;
}

void fit_value_axis(struct arena *arena, struct history_chart *chart, const struct charted_history *history,
                    const struct chart_window *window)
{
    struct values values = shown_centres(arena, chart, history, window->scale);
    chart->refuses_log = chart->unplotted && !values.count;
    if (chart->refuses_log) {
        chart->unplotted = 0;
        values = shown_centres(arena, chart, history, SCALE_LINEAR);
    }
    const struct axis near = window->cuts_far_points ? near_bounds(&values, chart, history)
                                                     : (struct axis){.low = -INFINITY, .high = INFINITY};
    struct axis axis = EMPTY_AXIS(history->unit);
    for (size_t i = 0; i < values.count; i++)
        if (values.items[i] >= near.low && values.items[i] <= near.high)
            axis_cover(&axis, values.items[i]);
        else
            chart->far_points++;
    const bool is_wide = values.count > 2 && axis.high >= min_log_ratio * axis.low;
    const bool wants_log = window->scale == SCALE_LOG || (window->scale == SCALE_AUTOMATIC && is_wide);
    cover_verdict_band(&axis, chart, history);
    for (size_t i = 0; history->line_count == 1 && chart->count <= MAX_POINTS_WITH_RANGES && i < chart->count;
         i++)
        cover_range(&axis, &history->lines->ranges[chart->first + i]);
    axis_widen(&axis, history->is_exact ? min_exact_span : min_span);
    if (values.count)
        add_headroom(&axis, &values, &near);
    axis.is_log = wants_log && axis.low > 0 && axis.high > axis.low;
    chart->chart.y = axis;
}
