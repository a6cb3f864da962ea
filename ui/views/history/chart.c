#include "ui/views/history/chart.h"

#include "ui/views/verdict_cells.h"

enum { MAX_LABEL_CELLS = 18 };

static const double min_axis_span = 0.04; /* as a fraction of the values */

/* Draws as many of the points' labels as fit apart, from the newest back, keeping room for the oldest. */
static void draw_labels(struct area plot, int32_t y, const struct chart *chart, const char *const *labels)
{
    struct arena *arena = plot.canvas->arena;
    const int32_t oldest_end =
        MIN(text_width(arena, labels[0]), MAX_LABEL_CELLS) + chart_x(chart, 0, plot.width);
    int32_t end = plot.width;
    for (size_t i = chart->count; i-- > 0;) {
        const int32_t width = MIN(text_width(arena, labels[i]), MAX_LABEL_CELLS);
        const int32_t x = MAX(MIN(chart_x(chart, i, plot.width) - width / 2, plot.width - width), 0);
        if (x + width > end || (i && i + 1 < chart->count && x < oldest_end + 2))
            continue;
        draw_text(area_part(plot, x, y, width, 1), 0, 0, STYLE_FAINT, labels[i]);
        end = x - (i > 1 && x > oldest_end + 8 ? 5 : 1);
    }
}

static void draw_role_initials(struct area plot, int32_t y, const struct chart *chart,
                               const struct chart_window *window)
{
    for (enum role role = ROLE_COUNT; window->run_sets && role-- > 0;) {
        const size_t point = window->run_sets[role].order
                                 ? run_set_point_index(window->run_sets[role]) - window->first
                                 : SIZE_MAX;
        if (point < window->count)
            draw_text(plot, chart_x(chart, point, plot.width), y, STYLE_BOLD,
                      (char[]){role_names[role][0], '\0'});
    }
}

/* Marks each change on the axis by its verdict's sign, with a bar along a drift or a line up from a step. */
static void draw_changes(struct area plot, struct area footer, const struct chart *chart,
                         const struct chart_window *window)
{
    for (size_t i = 0; i < window->changes.count; i++) {
        const struct change *change = &window->changes.items[i];
        const struct verdict_look *look = &verdict_looks[change->verdict];
        if (change->last < window->first || change->first >= window->first + window->count)
            continue;
        const int32_t x = chart_x(chart, MAX(change->first, window->first) - window->first, plot.width);
        const int32_t end = chart_x(chart, MIN(change->last - window->first, window->count - 1), plot.width);
        draw_repeated(footer, x, end + 1, 0, look->style, "═");
        draw_text(footer, x, 0, look->style | STYLE_BOLD, look->sign);
        for (int32_t y = 0; !change->is_drift && y < plot.height; y++)
            draw_text(plot, x, y, look->style, "┊");
    }
}

static double min_axis_span_for(const struct metric *metric)
{
    return metric->exactness == EXACT ? min_axis_span / 10 : min_axis_span;
}

/* Draws the axes, cursor, changes, roles and labels of the points shown. Returns the plot, for the values. */
static struct area draw_background(struct area area, const struct chart *chart, const char *const *labels,
                                   const struct chart_window *window, bool is_log)
{
    const int32_t rows = area.height - CHART_FOOTER_ROWS;
    const struct area plot =
        draw_labelled_axis(area_part(area, 0, 0, area.width, rows), &chart->axis, is_log);
    const struct area footer = area_part(area, plot.x - area.x, rows, plot.width, CHART_FOOTER_ROWS);
    const int32_t cursor = window->cursor ? chart_x(chart, *window->cursor - window->first, plot.width) : -1;
    draw_text(area, footer.x - area.x - 1, rows, STYLE_FAINT, "└");
    draw_repeated(footer, 0, footer.width, 0, STYLE_FAINT, "─");
    for (int32_t y = 0; y < rows; y++)
        draw_text(plot, cursor, y, STYLE_FAINT, ":");
    draw_changes(plot, footer, chart, window);
    draw_role_initials(footer, 0, chart, window);
    area_restyle(footer, cursor, cursor + 1, 0, STYLE_REVERSED);
    draw_labels(footer, 1, chart, labels);
    return plot;
}

void draw_history_summary(struct area area, const struct history_summary *summary,
                          const struct chart_window *window)
{
    struct chart chart = {summary->ranges + window->first, window->count, EMPTY_AXIS(summary->metric->unit)};
    const char **labels = NEW(area.canvas->arena, const char *, chart.count);
    for (size_t i = 0; i < chart.count; i++) {
        labels[i] = summary->summaries[window->first + i].spread.name;
        axis_cover(&chart.axis, chart.ranges[i].low);
        axis_cover(&chart.axis, chart.ranges[i].high);
    }
    axis_widen(&chart.axis, min_axis_span_for(summary->metric));
    draw_chart(draw_background(area, &chart, labels, window, false), &chart);
}

/* An axis that covers the centres of several lines, or the ranges of a single line. On a logarithmic axis, a
 * fraction of the values becomes a difference. */
static struct axis overlay_axis(const struct overlay *overlay, const struct chart_window *window)
{
    const double span = min_axis_span_for(overlay->lines->history->metric);
    struct axis axis = EMPTY_AXIS(overlay->unit);
    for (size_t i = 0; i < overlay->line_count * window->count; i++) {
        const struct value_range *range =
            &overlay->lines[i / window->count].ranges[window->first + i % window->count];
        axis_cover(&axis, overlay->line_count > 1 ? range->centre : range->low);
        axis_cover(&axis, overlay->line_count > 1 ? range->centre : range->high);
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
    struct chart charts[MAX_OVERLAY_LINES] = {0};
    const char *signs[MAX_OVERLAY_LINES];
    for (size_t i = 0; i < overlay->line_count; i++) {
        charts[i] = (struct chart){overlay->lines[i].ranges + window.first, window.count, axis};
        signs[i] = overlay->lines[i].sign;
    }
    if (!overlay->has_one_machine)
        window = (struct chart_window){window.first, window.count, .cursor = window.cursor};
    const struct area plot =
        draw_background(area, charts, overlay->labels + window.first, &window, overlay->scaling.is_log);
    if (overlay->line_count > 1)
        draw_charts(plot, charts, signs, overlay->line_count);
    else
        draw_chart(plot, charts);
}
