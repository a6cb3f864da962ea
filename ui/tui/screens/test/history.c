#include "ui/tui/screens/test/history.h"

#include "src/base/date.h"
#include "ui/tui/screens/test/heading.h"
#include "ui/views/history/point_labels.h"
#include "ui/views/verdict_cells.h"

enum { MAX_LEGEND_ROWS = 2 };

size_t history_point_count(const struct test_page *page)
{
    const size_t count = page->charted.end - page->charted.first;
    return count > 1 || page->overlay.line_count ? count : 0;
}

/* The cursor as a point of the chart, which for an overlay of several machines has more points. */
static size_t charted_cursor(const struct test_page *page)
{
    return page->overlay.line_count ? overlay_point_index(&page->overlay, page->own.points[page->cursor])
                                    : page->cursor;
}

static struct history_chart chart_of_page(struct arena *arena, const struct test_page *page, int32_t width)
{
    const size_t cursor = charted_cursor(page);
    const struct chart_window window = {page->shown_points, &cursor, page->scale, !page->shows_outliers};
    return history_chart_of(arena, &page->charted, &window, width);
}

bool history_has_log_axis(const struct test_page *page)
{
    struct arena arena = {0};
    const bool is_log = page->scale == SCALE_LOG || chart_of_page(&arena, page, 0).chart.y.is_log;
    arena_release(&arena);
    return is_log;
}

static const char *heading_text(struct arena *arena, const struct test_page *page, size_t shown)
{
    const size_t count = history_point_count(page);
    const bool has_columns = page->history.machine->has_columns;
    const char *noun = has_columns ? "column" : page->charted.points->run ? "run" : "order";
    if (shown < count)
        return arena_printf(arena, "%s: %zu of %zu %ss", has_columns ? "Medians" : "History", shown, count,
                            noun);
    return has_columns ? "Medians side by side"
                       : arena_printf(arena, "History: %zu %s%s", count, noun, plural(count));
}

int32_t draw_history(struct area area, int32_t y, const struct test_page *page, int32_t rows, bool is_brief)
{
    struct arena *arena = area.canvas->arena;
    if (!history_point_count(page))
        return y;
    const size_t cursor = charted_cursor(page);
    const struct history_chart chart = chart_of_page(arena, page, area.width);
    struct styled_line legend = history_chart_legend(arena, &page->charted, &chart);
    if (!page->overlay.line_count)
        odd_points_add_to_line(arena, &legend, &page->summary);
    const char *title = heading_text(arena, page, chart.count);
    const size_t fitting = legend_parts_in_heading(area, title, &legend);
    const bool is_below = fitting < legend.count && (!is_brief || !fitting);
    draw_heading_with_legend(area, y++, title, is_below ? (struct styled_line){0} : legend);
    draw_chart(area_part(area, 0, y, area.width, rows + CHART_FOOTER_ROWS), &chart.chart);
    y += rows + CHART_FOOTER_ROWS;
    if (page->overlay.line_count) {
        const struct styled_line lines = overlay_legend(arena, &page->overlay, &cursor);
        y += draw_styled_line(area, y, UNLIMITED, &lines);
    }
    return is_below ? y + draw_styled_line(area, y, is_brief ? 1 : MAX_LEGEND_ROWS, &legend) : y;
}

static void add_value(struct arena *arena, struct styled_line *line, const struct test_page *page)
{
    const struct point_summary *point = &page->summary.summaries[page->cursor];
    const struct spread *spread = &point->spread;
    if (spread_missing_reason(spread)) {
        styled_line_add(arena, line, STYLE_PLAIN, "%s", spread_missing_reason(spread));
        return;
    }
    const char *unit = spread->measurement->metric->unit;
    styled_line_add(arena, line, STYLE_BOLD, "%s", unit_format(spread->centre, unit).text);
    if (isfinite(point->change))
        styled_line_add(arena, line, change_style_at(&page->changes, page->cursor), "%s",
                        cell_display(arena, change_cell(point->change), 0));
    if (page->summary.ranges[page->cursor].is_odd)
        styled_line_add(arena, line, STYLE_ODD, "○ odd");
}

/* The point's name, date, centre, change, commit subject, samples and binary hash, where known. */
static struct styled_line point_facts_line(struct arena *arena, const struct test_page *page)
{
    const struct run_set point = page->own.points[page->cursor];
    const struct spread *spread = &page->summary.summaries[page->cursor].spread;
    const int64_t time = point_time(point);
    struct styled_line line = {0};
    styled_line_add(arena, &line, STYLE_BOLD, "◆ %s", page->own.names[page->cursor]);
    if (time != NO_TIME)
        styled_line_add(arena, &line, STYLE_PLAIN, "%s%s", date_day(time, true).text,
                        strchr(date_brief(time).text, ' '));
    add_value(arena, &line, page);
    if (point.order->commit && *point.order->commit->subject)
        styled_line_add(arena, &line, STYLE_PLAIN, "%s", point.order->commit->subject);
    if (spread_has_value(spread) && spread->count > 1)
        styled_line_add(arena, &line, STYLE_FAINT, "n=%zu, %s to %s", spread->count,
                        unit_format(spread->summary.min, page->history.metric->unit).text,
                        unit_format(spread->summary.max, page->history.metric->unit).text);
    if (spread->measurement && spread->measurement->hash)
        styled_line_add(arena, &line, STYLE_FAINT, "binary %.8s", spread->measurement->hash);
    return line;
}

int32_t draw_cursor_facts(struct area area, int32_t y, const struct test_page *page)
{
    if (!history_point_count(page))
        return y;
    const struct styled_line facts = point_facts_line(area.canvas->arena, page);
    return y + draw_styled_line(area, y, 1, &facts);
}
