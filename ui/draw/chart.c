#include "ui/draw/chart.h"

#include <string.h>

#include "ui/draw/plot.h"
#include "ui/draw/roles.h"

enum { LABEL_GAP = 2, MAX_MARK_MOVES = 2 };

const char *band_legend_sign(void)
{
    return line_signs_in_use() == LINES_OF_BRAILLE ? "⡁⡁" : "::";
}

static int32_t margin_for(struct arena *arena, const struct chart *chart, const struct ticks *ticks)
{
    int32_t widest = -1;
    for (size_t i = 0; !chart->hides_y_labels && i < ticks->count; i++)
        widest = MAX(widest, text_width(arena, ticks->items[i].label.text));
    return widest + 2; /* a space and the axis */
}

/* Draws into the `margin` left of the plot. Of several ticks in a row, the one nearest its middle shows. */
static void draw_y_axis(struct area margin, const struct plot *plot, const struct ticks *ticks,
                        bool hides_labels)
{
    const int32_t rows = plot->area.height;
    for (int32_t y = 0; y < rows; y++) {
        const struct tick *nearest = NULL;
        double distance = 0.5 + 1e-9; /* in rows */
        for (size_t i = 0; i < ticks->count; i++) {
            const double own = fabs((1 - axis_share(&plot->y, ticks->items[i].value)) * rows - (y + 0.5));
            if (own < distance && plot_row(plot, ticks->items[i].value) == y) {
                nearest = &ticks->items[i];
                distance = own;
            }
        }
        if (nearest && !hides_labels)
            draw_text_before(margin, margin.width - 2, y, STYLE_FAINT, nearest->label.text);
        draw_text(margin, margin.width - 1, y, STYLE_FAINT, nearest ? "┤" : "│");
    }
    draw_text(margin, margin.width - 1, rows, STYLE_FAINT, "└");
}

/* The cells that the lines' signs need right of the plot: two for each of the most lines that end in one row.
 */
static int32_t end_signs_width(const struct plot *plot, const struct chart *chart)
{
    int32_t *counts = NEW(plot->area.canvas->arena, int32_t, (size_t)plot->area.height), width = 0;
    for (size_t i = 0; i < chart->lines.count; i++) {
        const struct chart_point *end = chart->lines.items[i].sign ? line_end(&chart->lines.items[i]) : NULL;
        const int32_t count = end ? ++counts[plot_row(plot, end->y)] : 0;
        width = MAX(width, 2 * count);
    }
    return width;
}

/* Draws each line's sign after its end, or further right to stay a cell apart from the others. `area` starts
 * at the plot.
 */
static void draw_end_signs(struct area area, const struct plot *plot, const struct chart *chart)
{
    bool *is_taken = NEW(area.canvas->arena, bool, (size_t)area.width *(size_t)area.height);
    for (size_t i = chart->lines.count; i-- > 0;) {
        const struct chart_line *line = &chart->lines.items[i];
        const struct chart_point *end = line->sign ? line_end(line) : NULL;
        if (!end)
            continue;
        const int32_t y = plot_row(plot, end->y);
        bool *row = is_taken + (size_t)y * (size_t)area.width;
        int32_t x = plot_column(plot, end->x) + 2;
        while (x + 1 < area.width && (row[x - 1] || row[x] || row[x + 1]))
            x++;
        row[x] = true;
        draw_text(area, x, y, line->style | STYLE_BOLD, line->sign);
    }
}

/* The x axis's round numbers, of which the highest has the unit and is the most wanted. */
static struct chart_labels number_labels(struct arena *arena, const struct plot *plot)
{
    const struct ticks ticks = axis_ticks(arena, &plot->x, plot->area.width);
    struct chart_labels labels = {0};
    for (size_t i = ticks.count; i-- > 0;) {
        const struct tick *tick = &ticks.items[i];
        *PUSH(arena, &labels) =
            (struct chart_label){tick->value, i + 1 < ticks.count ? tick->number.text : tick->label.text, 0};
    }
    return labels;
}

/* Draws the labels that fit apart, each under a tick. */
static void draw_x_labels(struct area footer, const struct plot *plot, const struct chart_labels *labels)
{
    struct arena *arena = footer.canvas->arena;
    bool *is_taken = NEW(arena, bool, (size_t)footer.width);
    for (size_t i = 0; i < labels->count; i++) {
        const struct chart_label *label = &labels->items[i];
        const int32_t width = MIN(text_width(arena, label->text), footer.width),
                      tick = plot_column(plot, label->x);
        const int32_t x = MAX(MIN(tick - (width - 1) / 2, footer.width - width), 0);
        const int32_t first = MAX(x - LABEL_GAP, 0), end = MIN(x + width + LABEL_GAP, footer.width);
        if (memchr(is_taken + first, true, (size_t)(end - first)))
            continue;
        memset(is_taken + x, true, (size_t)width);
        draw_text(footer, tick, 0, STYLE_FAINT, label->style ? "─" : "┬");
        draw_text(footer, x, 1,
                  label->style ? caption_style(label->style, footer.canvas->depth) : STYLE_FAINT,
                  label->text);
    }
}

/* Draws the mark's text right of its sign at `x`, or else left of it, if no other sign or text is there. */
static void draw_axis_text(struct area axis, bool *is_taken, int32_t x, const struct chart_mark *mark)
{
    const int32_t width = text_width(axis.canvas->arena, mark->text), starts[] = {x + 1, x - width};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        const int32_t first = starts[i] - (i > 0), end = first + width + 1; /* with a cell to spare */
        if (first < 0 || end > axis.width || memchr(is_taken + first, true, (size_t)(end - first)))
            continue;
        memset(is_taken + first, true, (size_t)(end - first));
        draw_text(axis, starts[i], 0, mark->style, mark->text);
        return;
    }
}

static void draw_axis_marks(struct area axis, const struct plot *plot, const struct chart *chart)
{
    const struct chart_mark *marks = chart->marks.items;
    bool *is_taken = NEW(axis.canvas->arena, bool, (size_t)axis.width);
    int32_t *columns = NEW(axis.canvas->arena, int32_t, chart->marks.count);
    for (size_t i = 0; i < chart->marks.count; i++) {
        columns[i] = plot_column(plot, marks[i].x);
        if (marks[i].place == MARK_ALONG_AXIS)
            draw_repeated(axis, columns[i], plot_column(plot, marks[i].y) + 1, 0, marks[i].style,
                          marks[i].sign);
    }
    for (size_t i = chart->marks.count; i-- > 0;) {
        if (marks[i].place != MARK_ON_AXIS)
            continue;
        for (int32_t moves = 0; moves < MAX_MARK_MOVES && columns[i] > 0 && is_taken[columns[i]]; moves++)
            columns[i]--;
        if (!is_taken[columns[i]])
            draw_text(axis, columns[i], 0, marks[i].style, marks[i].sign);
        is_taken[columns[i]] = true;
    }
    for (size_t i = chart->marks.count; i-- > 0;)
        if (marks[i].place == MARK_ON_AXIS && marks[i].text)
            draw_axis_text(axis, is_taken, columns[i], &marks[i]);
}

static void draw_x_axis(struct area footer, const struct plot *plot, const struct chart *chart)
{
    const struct chart_labels labels =
        chart->labels.count ? chart->labels : number_labels(footer.canvas->arena, plot);
    draw_repeated(footer, 0, plot->area.width, 0, STYLE_FAINT, "─");
    draw_x_labels(footer, plot, &labels);
    draw_axis_marks(area_part(footer, 0, 0, plot->area.width, 1), plot, chart);
    if (chart->has_cursor) {
        const int32_t x = plot_column(plot, chart->cursor.x);
        area_restyle(footer, x, x + 1, 0, chart->cursor.style | STYLE_REVERSED);
    }
}

void draw_chart(struct area area, const struct chart *chart)
{
    struct arena *arena = area.canvas->arena;
    const int32_t rows = area.height - CHART_FOOTER_ROWS;
    if (rows < 1 || area.top >= area.bottom)
        return;
    struct plot plot = {area_part(area, 0, 0, area.width, rows), chart->x, chart->y};
    const struct ticks ticks = axis_fit_to_rows(arena, &plot.y, rows);
    const int32_t left = margin_for(arena, chart, &ticks);
    const int32_t width = area.width - left - end_signs_width(&plot, chart);
    if (width < 1)
        return;
    plot.area = area_part(area, left, 0, width, rows);
    draw_y_axis(area_part(area, 0, 0, left, area.height), &plot, &ticks, chart->hides_y_labels);
    draw_plot(&plot, chart);
    draw_end_signs(area_part(area, left, 0, area.width, rows), &plot, chart);
    draw_x_axis(area_part(area, left, rows, area.width, CHART_FOOTER_ROWS), &plot, chart);
}
