#include "ui/draw/plot.h"

enum { DOTTED_SPACING = 3, MIN_GAP_DOTS = 6, CELLS_BETWEEN_SIGNS = 12 };

static int32_t dot_x(const struct plot *plot, double x)
{
    return axis_cell(&plot->x, x, plot->area.width * DOTS_ACROSS);
}

/* For a value beyond the axis, the dot just outside the plot. NAN counts as below the axis. */
static int32_t dot_y(const struct plot *plot, double y)
{
    const int32_t dots = plot->area.height * DOTS_DOWN;
    const double share = axis_share(&plot->y, y);
    return dots - 1 - (share > 1 ? dots : share >= 0 ? MIN((int32_t)(share * dots), dots - 1) : -1);
}

int32_t plot_column(const struct plot *plot, double x)
{
    return dot_x(plot, x) / DOTS_ACROSS;
}

int32_t plot_row(const struct plot *plot, double y)
{
    return MIN(MAX(dot_y(plot, y), 0) / DOTS_DOWN, plot->area.height - 1);
}

const struct chart_point *line_end(const struct chart_line *line)
{
    for (size_t i = line->points.count; i-- > 0;)
        if (!isnan(line->points.items[i].y))
            return &line->points.items[i];
    return NULL;
}

/* A band is only its dotted edges, since a shading of dots would drown the line. */
static void trace_band(const struct plot *plot, struct raster *raster, const struct chart_range *range)
{
    const struct pen pen = {LAYER_BAND, range->style, 0, DOTS_ACROSS};
    const int32_t left = dot_x(plot, range->from), right = dot_x(plot, range->to);
    const int32_t edges[] = {dot_y(plot, range->high), dot_y(plot, range->low)};
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        raster_line(raster, (struct dot){left, edges[i]}, (struct dot){right, edges[i]}, pen);
}

static void trace_line(const struct plot *plot, struct raster *raster, const struct chart_line *line,
                       uint8_t owner)
{
    const struct chart_point *last = NULL;
    struct dot from = {0};
    for (size_t i = 0; i < line->points.count; i++) {
        const struct chart_point *point = &line->points.items[i];
        if (isnan(axis_share(&plot->y, point->y)))
            continue;
        const struct dot to = {dot_x(plot, point->x), dot_y(plot, point->y)};
        const bool is_dotted =
            line->stroke == STROKE_DOTTED || (last && last + 1 != point && to.x - from.x >= MIN_GAP_DOTS);
        const struct pen pen = {line->stroke < STROKE_DOTTED ? LAYER_LINE : LAYER_DETAIL,
                                point->style ? point->style : line->style, owner,
                                is_dotted ? DOTTED_SPACING : 1};
        if (last && (line->stroke == STROKE_SOLID || line->stroke == STROKE_DOTTED))
            raster_line(raster, from, to, pen);
        if (line->stroke != STROKE_DOTTED)
            raster_set(raster, to, pen);
        last = point;
        from = to;
    }
}

/* Draws the sign in each row of a column, except where a line passes. */
static void draw_rule(const struct plot *plot, const struct raster *raster, int32_t x, uint16_t style,
                      const char *sign)
{
    for (int32_t y = 0; y < raster->height; y++)
        if (raster_layer_at(raster, x, y) < LAYER_LINE)
            draw_text(plot->area, x, y, style, sign);
}

/* Draws a mark's text left of the column `x` or, without room there, right of it. */
static void draw_text_beside(const struct plot *plot, int32_t x, int32_t y, const struct chart_mark *mark)
{
    struct arena *arena = plot->area.canvas->arena;
    const char *text = arena_printf(arena, " %s ", mark->text);
    const int32_t width = text_width(arena, text);
    draw_text(plot->area, width <= x ? x - width : x + 1, y, mark->style, text);
}

/* The texts of the rules take a row each, from the lowest up. */
static void draw_rules(const struct plot *plot, const struct raster *raster, const struct chart *chart)
{
    const struct chart_mark *marks = chart->marks.items;
    int32_t y = plot->area.height;
    for (size_t i = 0; i < chart->marks.count; i++)
        if (marks[i].place == MARK_RULE)
            draw_rule(plot, raster, plot_column(plot, marks[i].x), marks[i].style, marks[i].sign);
    for (size_t i = 0; i < chart->marks.count; i++)
        if (marks[i].place == MARK_RULE && marks[i].text)
            draw_text_beside(plot, plot_column(plot, marks[i].x), --y, &marks[i]);
}

static void draw_value_mark(const struct plot *plot, const struct chart_mark *mark)
{
    const double share = axis_share(&plot->y, mark->y);
    const int32_t x = plot_column(plot, mark->x), y = plot_row(plot, mark->y);
    draw_text(plot->area, x, y, mark->style, share > 1 ? "↑" : share < 0 ? "↓" : mark->sign);
    if (mark->text && (share > 1 || share < 0))
        draw_text_beside(plot, x, y, mark);
}

static bool colours_tell_lines_apart(const struct chart *chart, enum colour_depth depth)
{
    const struct chart_line *lines = chart->lines.items;
    for (size_t i = 0; i < chart->lines.count; i++)
        for (size_t j = 0; j < i; j++)
            if (lines[i].sign && lines[j].sign &&
                palette_colours(lines[i].style, depth).foreground ==
                    palette_colours(lines[j].style, depth).foreground)
                return false;
    return true;
}

/* Puts the line's sign on its points, at intervals from the column `next` on. */
static void draw_signs_along(const struct plot *plot, const struct chart_line *line, int32_t next,
                             int32_t interval)
{
    for (size_t i = 0; line->sign && i < line->points.count; i++) {
        const struct chart_point *point = &line->points.items[i];
        const int32_t x = plot_column(plot, point->x);
        if (x < next || isnan(axis_share(&plot->y, point->y)))
            continue;
        draw_text(plot->area, x, plot_row(plot, point->y), line->style | STYLE_BOLD, line->sign);
        next += ((x - next) / interval + 1) * interval;
    }
}

/* Staggers the signs, so that lines which coincide take turns. Coarse lines are harder to follow, and get
 * more. */
static void draw_line_signs(const struct plot *plot, const struct chart *chart)
{
    const int32_t count = (int32_t)chart->lines.count;
    const int32_t interval =
        MAX(CELLS_BETWEEN_SIGNS, 2 * count) / (line_signs_in_use() == LINES_OF_BRAILLE ? 1 : 2);
    for (int32_t i = 0; i < count; i++)
        draw_signs_along(plot, &chart->lines.items[i], i * interval / count, interval);
}

/* The cursor takes the place, and keeps the colour, of a mark at its point. */
static void draw_cursor_point(const struct plot *plot, const struct chart *chart)
{
    struct chart_mark cursor = {MARK_AT_VALUE, chart->cursor.x, chart->cursor.y, "◆", .style = STYLE_BOLD};
    for (size_t i = 0; i < chart->marks.count; i++)
        if (chart->marks.items[i].place == MARK_AT_VALUE && chart->marks.items[i].x == cursor.x)
            cursor.style = chart->marks.items[i].style | STYLE_BOLD;
    if (!isnan(axis_share(&plot->y, cursor.y)))
        draw_value_mark(plot, &cursor);
}

/* Leads from the cursor's point down to the axis where the plot is blank. A rule of full
 * height would cost a slow line several hundred bytes a move. */
static void draw_cursor_rule(const struct plot *plot, const struct raster *raster,
                             const struct chart_point *cursor)
{
    const int32_t x = plot_column(plot, cursor->x);
    for (int32_t y = isnan(cursor->y) ? 0 : plot_row(plot, cursor->y) + 1; y < raster->height; y++)
        if (raster_layer_at(raster, x, y) == LAYER_NONE)
            draw_text(plot->area, x, y, STYLE_PLAIN, "┊");
}

void draw_plot(const struct plot *plot, const struct chart *chart)
{
    struct raster raster = raster_new(plot->area.canvas->arena, plot->area.width, plot->area.height);
    for (size_t i = 0; i < chart->band.count; i++)
        trace_band(plot, &raster, &chart->band.items[i]);
    for (size_t i = 0; i < chart->whiskers.count; i++) {
        const struct chart_range *range = &chart->whiskers.items[i];
        const int32_t x = dot_x(plot, range->from);
        raster_line(&raster, (struct dot){x, dot_y(plot, range->high)},
                    (struct dot){x, dot_y(plot, range->low)}, (struct pen){LAYER_DETAIL, range->style, 0, 1});
    }
    const bool has_colours = plot->area.canvas->depth != NO_COLOURS; /* no line may take another's colour */
    for (size_t i = 0; i < chart->lines.count; i++)
        trace_line(plot, &raster, &chart->lines.items[i], has_colours ? (uint8_t)i : 0);
    draw_raster(plot->area, &raster);
    if (chart->has_cursor)
        draw_cursor_rule(plot, &raster, &chart->cursor);
    draw_rules(plot, &raster, chart);
    if (!colours_tell_lines_apart(chart, plot->area.canvas->depth))
        draw_line_signs(plot, chart);
    for (size_t i = 0; i < chart->marks.count; i++)
        if (chart->marks.items[i].place == MARK_AT_VALUE)
            draw_value_mark(plot, &chart->marks.items[i]);
    if (chart->has_cursor)
        draw_cursor_point(plot, chart);
}
