#include "ui/draw/chart.h"

static struct short_text tick_label(const struct axis *axis, double value, double step, bool is_log)
{
    if (!is_log)
        return axis_label(axis, value, step, true);
    const double plain = exp(value);
    return axis_label(&(struct axis){plain, plain, axis->unit}, plain, plain * fmin(step, 0.1), true);
}

struct area draw_labelled_axis(struct area area, const struct axis *axis, bool is_log)
{
    const int32_t last = MAX(area.height - 1, 1);
    const double step = axis->high / last - axis->low / last;
    struct short_text *labels = NEW(area.canvas->arena, struct short_text, (size_t)last + 1);
    int32_t margin = 0;
    for (int32_t y = 0; y <= last; y++) {
        if (y == last || (y % 2 == 0 && y + 1 < last))
            labels[y] = tick_label(axis, y == last ? axis->low : axis->high - y * step, step, is_log);
        margin = MAX(margin, text_width(area.canvas->arena, labels[y].text));
    }
    for (int32_t y = 0; y < area.height; y++) {
        draw_text_before(area, margin, y, STYLE_FAINT, labels[y].text);
        draw_text(area, margin + 1, y, STYLE_FAINT, *labels[y].text ? "┤" : "│");
    }
    return area_part(area, margin + 2, 0, area.width, area.height);
}

struct area draw_chart_axis(struct area area, const struct axis *axis)
{
    return draw_labelled_axis(area, axis, false);
}

int32_t chart_x(const struct chart *chart, size_t index, int32_t width)
{
    return (int32_t)((2 * index + 1) * (size_t)width / (2 * chart->count));
}

/* One range that covers all, around the median of their centres. Failed if any is; odd only if alone. */
static struct value_range merge_ranges(struct arena *arena, const struct value_range *ranges, size_t count)
{
    struct value_range merged = {.low = NAN, .centre = NAN, .high = NAN};
    double *centres = NEW(arena, double, count);
    size_t present = 0;
    for (const struct value_range *range = ranges; range < ranges + count; range++) {
        merged.low = fmin(merged.low, range->low);
        merged.high = fmax(merged.high, range->high);
        merged.failed = merged.failed || range->failed;
        if (!isnan(range->centre))
            centres[present++] = range->centre;
    }
    merged.centre = median_of(centres, present);
    merged.is_odd = count == 1 && ranges->is_odd;
    return merged;
}

static int32_t y_of_value(struct area plot, const struct axis *axis, double value)
{
    return plot.height - 1 - axis_cell(axis, value, plot.height);
}

/* Draws a vertical line with a dot at the centre, an arrow where it leaves the axis, and × for a failure. */
static void draw_range(struct area plot, const struct axis *axis, int32_t x, const struct value_range *range)
{
    if (!isnan(range->centre)) {
        for (int32_t y = y_of_value(plot, axis, range->high); y <= y_of_value(plot, axis, range->low); y++)
            draw_text(plot, x, y, STYLE_FAINT, "│");
        if (range->centre >= axis->low && range->centre <= axis->high)
            draw_text(plot, x, y_of_value(plot, axis, range->centre), range->is_odd ? STYLE_ODD : STYLE_PLAIN,
                      range->is_odd ? "○" : "●");
        if (range->high > axis->high)
            draw_text(plot, x, 0, STYLE_ODD, "↑");
        if (range->low < axis->low)
            draw_text(plot, x, plot.height - 1, STYLE_ODD, "↓");
    }
    if (range->failed)
        draw_text(plot, x, plot.height - 1, STYLE_BAD, "×");
}

/* Draws dots between two centres, to lead the eye. Nothing if they lie close together, or either is NAN. */
static void draw_dotted_line(struct area plot, const struct axis *axis, int32_t from_x, double from,
                             int32_t to_x, double to)
{
    for (int32_t x = from_x + 2; x + 1 < to_x && !isnan(from) && !isnan(to); x += 2) {
        const double share = (double)(x - from_x) / (to_x - from_x);
        draw_text(plot, x, y_of_value(plot, axis, from * (1 - share) + to * share), STYLE_FAINT, "·");
    }
}

void draw_chart(struct area plot, const struct chart *chart)
{
    double last_centre = NAN;
    int32_t last_x = 0;
    for (size_t first = 0, end = 0; first < chart->count; first = end) {
        const int32_t x = chart_x(chart, first, plot.width);
        while (end < chart->count && chart_x(chart, end, plot.width) == x)
            end++;
        const struct value_range range = merge_ranges(plot.canvas->arena, chart->ranges + first, end - first);
        draw_dotted_line(plot, &chart->axis, last_x, last_centre, x, range.centre);
        draw_range(plot, &chart->axis, x, &range);
        last_centre = range.centre;
        last_x = x;
    }
}

void draw_charts(struct area plot, const struct chart *charts, const char *const *signs, size_t count)
{
    struct arena *arena = plot.canvas->arena;
    double *last_centres = NEW(arena, double, count);
    int32_t last_x = INT16_MAX;
    for (size_t first = 0, end = 0; plot.height > 0 && first < charts->count; first = end) {
        const int32_t x = chart_x(charts, first, plot.width);
        bool *is_taken = NEW(arena, bool, (size_t)plot.height);
        while (end < charts->count && chart_x(charts, end, plot.width) == x)
            end++;
        for (size_t i = 0; i < count; i++) {
            const struct value_range range = merge_ranges(arena, charts[i].ranges + first, end - first);
            const int32_t y = y_of_value(plot, &charts->axis, range.centre);
            draw_dotted_line(plot, &charts->axis, last_x, last_centres[i], x, range.centre);
            if (!isnan(range.centre))
                draw_text(plot, x, y, i ? STYLE_PLAIN : STYLE_BOLD, is_taken[y] ? OVERLAP_SIGN : signs[i]);
            else if (range.failed && !is_taken[y])
                draw_text(plot, x, y, STYLE_BAD, "×");
            is_taken[y] = is_taken[y] || !isnan(range.centre);
            last_centres[i] = range.centre;
        }
        last_x = x;
    }
}

int32_t draw_curves(struct area area, const struct curve *curves, size_t count)
{
    struct axis axis = {0, 1, ""};
    for (const struct curve *curve = curves; curve < curves + count; curve++)
        for (size_t i = 0; i < curve->count; i++)
            axis_cover(&axis, curve->values[i]);
    const struct area plot = draw_chart_axis(area, &axis);
    for (int32_t x = 0; x < plot.width; x++)
        for (size_t i = 0; i < count; i++) {
            const struct curve *curve = &curves[((size_t)x + 1 + i) % count];
            const double value = curve->values[((size_t)(x + 1) * curve->count - 1) / (size_t)plot.width];
            draw_text(plot, x, y_of_value(plot, &axis, value), curve->style, curve->sign);
        }
    return plot.x - area.x;
}
