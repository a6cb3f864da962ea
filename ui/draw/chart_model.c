#include "ui/draw/chart_model.h"

struct axis axis_of_points(size_t first, size_t count)
{
    return (struct axis){(double)first - 0.5, (double)(first + count) - 0.5, "", false};
}

uint16_t series_style(size_t index)
{
    return (uint16_t)(STYLE_SERIES + index % SERIES_COLOURS);
}

struct chart_line *chart_add_line(struct arena *arena, struct chart *chart, uint16_t style, const char *sign)
{
    struct chart_line *line = PUSH(arena, &chart->lines);
    *line = (struct chart_line){.style = style, .sign = sign};
    return line;
}

void chart_add_point(struct arena *arena, struct chart_line *line, double x, double y)
{
    *PUSH(arena, &line->points) = (struct chart_point){x, y, 0};
}

void chart_add_mark(struct arena *arena, struct chart *chart, struct chart_mark mark)
{
    *PUSH(arena, &chart->marks) = mark;
}
