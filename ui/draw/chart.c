#include "ui/draw/chart.h"

#include "src/stats/summary.h"

static struct short_text label_of(const struct axis *axis, double value, double step, bool is_log)
{
    if (!is_log)
        return axis_label(axis, value, step, true);
    const double own = exp(value);
    return axis_label(&(struct axis){own, own, axis->unit}, own, own * fmin(step, 0.1), true);
}

static struct area draw_labelled_axis(struct area area, const struct axis *axis, bool is_log)
{
    const int32_t last = MAX(area.height - 1, 1);
    const double step = axis->high / last - axis->low / last;
    struct short_text *labels = NEW(area.canvas->arena, struct short_text, (size_t)last + 1);
    int32_t margin = 0;
    for (int32_t y = 0; y <= last; y++) {
        if (y == last || (y % 2 == 0 && y + 1 < last))
            labels[y] = label_of(axis, y == last ? axis->low : axis->high - y * step, step, is_log);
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

struct area draw_log_axis(struct area area, const struct axis *axis)
{
    return draw_labelled_axis(area, axis, true);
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

void draw_charts(struct area plot, const struct chart *charts, const char *const *signs, size_t count)
{
    struct arena *arena = plot.canvas->arena;
    double *last_centres = NEW(arena, double, count);
    int32_t last_x = INT16_MAX;
    for (size_t first = 0, end = 0; plot.height > 0 && first < charts->count; first = end) {
        const int32_t x = chart_column(charts, first, plot.width);
        bool *is_taken = NEW(arena, bool, (size_t)plot.height);
        while (end < charts->count && chart_column(charts, end, plot.width) == x)
            end++;
        for (size_t i = 0; i < count; i++) {
            const struct point point = merge_points(arena, charts[i].points + first, end - first);
            const int32_t y = row_of(plot, &charts->axis, point.centre);
            draw_link(plot, &charts->axis, last_x, last_centres[i], x, point.centre);
            if (!isnan(point.centre))
                draw_text(plot, x, y, i ? STYLE_PLAIN : STYLE_BOLD, is_taken[y] ? SEVERAL_LINES : signs[i]);
            else if (point.failed && !is_taken[y])
                draw_text(plot, x, y, STYLE_BAD, "×");
            is_taken[y] = is_taken[y] || !isnan(point.centre);
            last_centres[i] = point.centre;
        }
        last_x = x;
    }
}

static int32_t curve_row(struct area plot, const struct axis *axis, const struct curve *curve, int32_t x)
{
    return row_of(plot, axis, curve->values[((size_t)(x + 1) * curve->count - 1) / (size_t)plot.width]);
}

int32_t draw_curves(struct area area, const struct curve *curves, size_t count)
{
    struct axis axis = {0, 1, ""};
    for (const struct curve *curve = curves; curve < curves + count; curve++)
        for (size_t i = 0; i < curve->count; i++)
            axis_cover(&axis, curve->values[i]);
    const struct area plot = draw_chart_axis(area, &axis);
    for (int32_t x = 0; x < plot.width; x++)
        for (size_t turn = 0; turn < count; turn++) {
            const struct curve *curve = &curves[((size_t)x + 1 + turn) % count];
            draw_text(plot, x, curve_row(plot, &axis, curve, x), curve->style, curve->sign);
        }
    return plot.x - area.x;
}
