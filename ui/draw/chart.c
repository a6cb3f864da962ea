#include "ui/draw/chart.h"

#include "src/stats/summary.h"

struct area draw_chart_axis(struct area area, const struct axis *axis)
{
    const int32_t last = GREATER(area.height - 1, 1);
    const double step = axis->high / last - axis->low / last;
    const int32_t margin =
        GREATER(text_width(area.canvas->arena, axis_label(axis, axis->low, step, true).text),
                text_width(area.canvas->arena, axis_label(axis, axis->high, step, true).text));
    for (int32_t y = 0; y < area.height; y++) {
        const bool is_labelled = y == last || (y % 2 == 0 && y + 1 < last);
        const double value = y == last ? axis->low : axis->high - y * step;
        if (is_labelled)
            draw_text_before(area, margin, y, STYLE_FAINT, axis_label(axis, value, step, true).text);
        draw_text(area, margin + 1, y, STYLE_FAINT, is_labelled ? "┤" : "│");
    }
    return area_part(area, margin + 2, 0, area.width, area.height);
}

int32_t chart_column(const struct chart *chart, size_t point, int32_t width)
{
    return (int32_t)((2 * point + 1) * (size_t)width / (2 * chart->count));
}

static struct point merge_points(struct arena *arena, const struct point *points, size_t count)
{
    struct point merged = {.low = NAN, .centre = NAN, .high = NAN};
    double *centres = NEW(arena, double, count);
    size_t present = 0;
    for (const struct point *point = points; point < points + count; point++) {
        merged.low = fmin(merged.low, point->low);
        merged.high = fmax(merged.high, point->high);
        merged.failed = merged.failed || point->failed;
        if (!isnan(point->centre))
            centres[present++] = point->centre;
    }
    merged.centre = median_of(centres, present);
    merged.is_odd = count == 1 && points->is_odd;
    return merged;
}

static int32_t row_of(struct area plot, const struct axis *axis, double value)
{
    return plot.height - 1 - axis_cell(axis, value, plot.height);
}

/* A value beyond the axis is an arrow at its end. */
static void draw_point(struct area plot, const struct axis *axis, int32_t x, const struct point *point)
{
    if (!isnan(point->centre)) {
        for (int32_t y = row_of(plot, axis, point->high); y <= row_of(plot, axis, point->low); y++)
            draw_text(plot, x, y, STYLE_FAINT, "│");
        if (point->centre >= axis->low && point->centre <= axis->high)
            draw_text(plot, x, row_of(plot, axis, point->centre), point->is_odd ? STYLE_ODD : STYLE_PLAIN,
                      point->is_odd ? "○" : "●");
        if (point->high > axis->high)
            draw_text(plot, x, 0, STYLE_ODD, "↑");
        if (point->low < axis->low)
            draw_text(plot, x, plot.height - 1, STYLE_ODD, "↓");
    }
    if (point->failed)
        draw_text(plot, x, plot.height - 1, STYLE_BAD, "×");
}

/* Dots lead the eye between points that lie far apart. */
static void draw_link(struct area plot, const struct axis *axis, int32_t from_x, double from, int32_t to_x,
                      double to)
{
    for (int32_t x = from_x + 2; x + 1 < to_x && !isnan(from) && !isnan(to); x += 2) {
        const double share = (double)(x - from_x) / (to_x - from_x);
        draw_text(plot, x, row_of(plot, axis, from * (1 - share) + to * share), STYLE_FAINT, "·");
    }
}

void draw_chart(struct area plot, const struct chart *chart)
{
    double last_centre = NAN;
    int32_t last_x = 0;
    for (size_t first = 0, end = 0; first < chart->count; first = end) {
        const int32_t x = chart_column(chart, first, plot.width);
        while (end < chart->count && chart_column(chart, end, plot.width) == x)
            end++;
        const struct point point = merge_points(plot.canvas->arena, chart->points + first, end - first);
        draw_link(plot, &chart->axis, last_x, last_centre, x, point.centre);
        draw_point(plot, &chart->axis, x, &point);
        last_centre = point.centre;
        last_x = x;
    }
}
