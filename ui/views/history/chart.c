#include "ui/views/history/chart.h"

#include "ui/views/report/columns.h"

enum { LONGEST_LABEL = 18 };

static const double least_span = 0.04; /* of the values */

static void draw_label(struct area plot, int32_t y, int32_t x, int32_t width, const char *label)
{
    draw_text(area_part(plot, x, y, width, 1), 0, 0, STYLE_FAINT, label);
}

/* From the newest back, as many as fit apart; the oldest has its room kept. */
static void draw_labels(struct area plot, int32_t y, const struct chart *chart,
                        const struct point_summary *points)
{
    struct arena *arena = plot.canvas->arena;
    const int32_t kept =
        MIN(text_width(arena, points->spread.name), LONGEST_LABEL) + chart_column(chart, 0, plot.width);
    int32_t end = plot.width;
    for (size_t i = chart->count; i-- > 0;) {
        const int32_t width = MIN(text_width(arena, points[i].spread.name), LONGEST_LABEL);
        const int32_t x = MAX(MIN(chart_column(chart, i, plot.width) - width / 2, plot.width - width), 0);
        if (x + width > end || (i && i + 1 < chart->count && x < kept + 2))
            continue;
        draw_label(plot, y, x, width, points[i].spread.name);
        end = x - (i > 1 && x > kept + 8 ? 5 : 1);
    }
}

static void draw_marks(struct area plot, int32_t y, const struct chart *chart,
                       const struct chart_window *window)
{
    for (enum role role = ROLE_COUNT; window->run_sets && role-- > 0;) {
        const size_t point =
            window->run_sets[role].order ? run_set_point(window->run_sets[role]) - window->first : SIZE_MAX;
        if (point < window->count)
            draw_text(plot, chart_column(chart, point, plot.width), y, STYLE_BOLD,
                      (char[]){role_names[role][0], '\0'});
    }
}

/* Behind the points: a line down the chart at each step, and a bar on the axis along each drift. */
static void draw_changes(struct area plot, struct area foot, const struct chart *chart,
                         const struct chart_window *window)
{
    for (size_t i = 0; i < window->changes.count; i++) {
        const struct change *change = &window->changes.items[i];
        const struct verdict_look *look = &verdict_looks[change->verdict];
        if (change->last < window->first || change->first >= window->first + window->count)
            continue;
        const int32_t x = chart_column(chart, MAX(change->first, window->first) - window->first, plot.width);
        const int32_t end =
            chart_column(chart, MIN(change->last - window->first, window->count - 1), plot.width);
        draw_run(foot, x, end + 1, 0, look->style, "═");
        draw_text(foot, x, 0, look->style | STYLE_BOLD, look->sign);
        for (int32_t y = 0; !change->is_drift && y < plot.height; y++)
            draw_text(plot, x, y, look->style, "┊");
    }
}

static double least_span_of(const struct metric *metric)
{
    return metric->exactness == EXACT ? least_span / 10 : least_span;
}

/* All but the points. Returns the area for those. */
static struct area draw_frame(struct area area, const struct chart *chart, const struct point_summary *points,
                              const struct chart_window *window, bool is_log)
{
    const int32_t rows = area.height - CHART_FOOT;
    const struct area plot =
        (is_log ? draw_log_axis : draw_chart_axis)(area_part(area, 0, 0, area.width, rows), &chart->axis);
    const struct area foot = area_part(area, plot.x - area.x, rows, plot.width, CHART_FOOT);
    const int32_t cursor =
        window->cursor ? chart_column(chart, *window->cursor - window->first, plot.width) : -1;
    draw_text(area, foot.x - area.x - 1, rows, STYLE_FAINT, "└");
    draw_run(foot, 0, foot.width, 0, STYLE_FAINT, "─");
    for (int32_t y = 0; y < rows; y++)
        draw_text(plot, cursor, y, STYLE_FAINT, ":");
    draw_changes(plot, foot, chart, window);
    draw_marks(foot, 0, chart, window);
    area_restyle(foot, cursor, cursor + 1, 0, STYLE_REVERSED);
    draw_labels(foot, 1, chart, points + window->first);
    return plot;
}

void draw_history_summary(struct area area, const struct history_summary *history_summary,
                          const struct chart_window *window)
{
    struct chart chart = {history_summary->points + window->first, window->count,
                          EMPTY_AXIS(history_summary->metric->unit)};
    for (size_t i = 0; i < chart.count; i++) {
        axis_cover(&chart.axis, chart.points[i].low);
        axis_cover(&chart.axis, chart.points[i].high);
    }
    axis_widen(&chart.axis, least_span_of(history_summary->metric));
    draw_chart(draw_frame(area, &chart, history_summary->summaries, window, false), &chart);
}

/* Ranges are drawn only for a single line. Between logarithms, a share of the values is a difference. */
static struct axis overlay_axis(const struct overlay *overlay, const struct chart_window *window)
{
    const double span = least_span_of(overlay->lines->history->metric);
    struct axis axis = EMPTY_AXIS(overlay->unit);
    for (size_t i = 0; i < overlay->line_count * window->count; i++) {
        const struct point *point =
            &overlay->lines[i / window->count].points[window->first + i % window->count];
        axis_cover(&axis, overlay->line_count > 1 ? point->centre : point->low);
        axis_cover(&axis, overlay->line_count > 1 ? point->centre : point->high);
    }
    if (!overlay->scaling.is_log || axis.low > axis.high) {
        axis_widen(&axis, span);
        return axis;
    }
    const double missing = fmax(span - (axis.high - axis.low), 0) / 2;
    return (struct axis){axis.low - missing, axis.high + missing, axis.unit};
}

void draw_overlay(struct area area, const struct overlay *overlay, struct chart_window window)
{
    const struct axis axis = overlay_axis(overlay, &window);
    struct chart charts[MAX_LINES] = {0};
    const char *signs[MAX_LINES];
    for (size_t i = 0; i < overlay->line_count; i++) {
        charts[i] = (struct chart){overlay->lines[i].points + window.first, window.count, axis};
        signs[i] = overlay->lines[i].sign;
    }
    if (!overlay->has_one_machine)
        window = (struct chart_window){window.first, window.count, .cursor = window.cursor};
    const struct area plot = draw_frame(area, charts, overlay->summaries, &window, overlay->scaling.is_log);
    if (overlay->line_count > 1)
        draw_charts(plot, charts, signs, overlay->line_count);
    else
        draw_chart(plot, charts);
}
