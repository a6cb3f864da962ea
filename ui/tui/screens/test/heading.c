#include "ui/tui/screens/test/heading.h"

enum { RULE_CELLS = 7, GAP = 2 }; /* the least that the rule and its spaces take */

static int32_t parts_width(struct arena *arena, const struct styled_line *line, size_t count)
{
    int32_t width = 0;
    for (size_t i = 0; i < count; i++)
        width += (i ? GAP : 0) + text_width(arena, line->items[i].text);
    return width;
}

size_t legend_parts_in_heading(struct area area, const char *title, const struct styled_line *legend)
{
    const int32_t room = area.width - text_width(area.canvas->arena, title) - RULE_CELLS;
    size_t count = 0;
    while (count < legend->count && parts_width(area.canvas->arena, legend, count + 1) <= room)
        count++;
    return count;
}

void draw_heading_with_legend(struct area area, int32_t y, const char *title, struct styled_line legend)
{
    legend.count = legend_parts_in_heading(area, title, &legend);
    const int32_t width = parts_width(area.canvas->arena, &legend, legend.count);
    draw_heading(area_part(area, 0, y, area.width - width - (width > 0), 1), 0, title);
    draw_styled_line(area_part(area, area.width - width, y, width, 1), 0, 1, &legend);
}
