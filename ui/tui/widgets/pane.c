#include "ui/tui/widgets/pane.h"

#include "ui/views/verdict_cells.h"

enum { RULE_CELLS = 3 }; /* before a heading's title */

int32_t draw_name_heading(struct area area, const char *name, const char *remark)
{
    struct arena *arena = area.canvas->arena;
    const char *remarked = arena_printf(arena, "%s · %s", name, remark);
    const bool has_remark = *remark && RULE_CELLS + text_width(arena, remarked) <= area.width;
    if (RULE_CELLS + text_width(arena, name) <= area.width) {
        draw_heading(area, 0, has_remark ? remarked : name);
        return 1;
    }
    draw_text(area, 0, 0, STYLE_FAINT, "──");
    return draw_wrapped(area_part(area, RULE_CELLS, 0, area.width, area.height), 0, MAX(area.height - 2, 1),
                        STYLE_BOLD, name);
}

int32_t draw_verdict_and_reason(struct area area, const char *lead, enum verdict verdict, const char *reason)
{
    struct arena *arena = area.canvas->arena;
    const int32_t rows =
        draw_wrapped(area, 0, area.height, STYLE_PLAIN, arena_printf(arena, "%s %s", lead, reason));
    area_restyle(area, 0, text_width(arena, lead), 0, verdict_looks[verdict].style | STYLE_BOLD);
    return rows;
}
