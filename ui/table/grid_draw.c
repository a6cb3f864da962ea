/* Draws a fitted grid's header, headings and rows. */
#include "ui/draw/shorten.h"
#include "ui/table/grid.h"

/* A slot's place in one line. */
struct span {
    int32_t x, width;
};

/* Draws the text in the span, aligned as the slot asks, and returns the x after the text. */
static int32_t draw_in_span(struct area area, int32_t y, const struct grid_slot *slot, struct span span,
                            struct styled_text text)
{
    const struct measured_text measured = measure_text(area.canvas->arena, text.text);
    const int32_t spare = slot->is_right_aligned ? MAX(span.width - measured.width, 0) : 0;
    return span.x +
           draw_measured_text(area_part(area, span.x, y, span.width, 1), spare, 0, text.style, measured);
}

void draw_remark(struct area line, const struct remark *remark)
{
    int32_t x = 0;
    for (size_t i = 0;
         i < remark->parts.count && (!i || x + visible_width(remark->parts.items[i]) <= line.width); i++)
        x = draw_text(line, x, 0, STYLE_FAINT, remark->parts.items[i]) + GRID_GAP;
}

int32_t draw_grid_header(struct area area, int32_t y, const struct grid *grid, struct sorting sorting,
                         const struct column *chosen)
{
    const struct column *sorted = sorting.column ? table_column(grid->table, sorting.column) : NULL;
    const int32_t height = grid_header_height(grid);
    if (height > 1)
        draw_remark(area_part(area, 0, y++, area.width, 1), &grid->remark);
    for (const struct grid_slot *slot = grid->slots.items; slot < grid->slots.items + grid->slots.count;
         slot++) {
        const char *title = slot->column->title;
        if (!slot->width || (slot->is_vacant && slot->column != chosen && slot->column != sorted))
            continue;
        const uint16_t style = STYLE_BOLD | (slot->column == chosen ? STYLE_UNDERLINED : 0);
        const int32_t end = draw_in_span(area, y, slot, (struct span){slot->x, slot->width},
                                         (struct styled_text){*title ? title : " ", style});
        if (slot->column == sorted)
            draw_text(area, *title ? end : slot->x, y, style, sorting.descending ? "↓" : "↑");
        if (height == 1 && grid->remark.place != REMARK_ELSEWHERE && slot == grid_name_slot(grid))
            draw_remark(area_part(area, end + GRID_GAP, y, slot->x + slot->width - end - GRID_GAP, 1),
                        &grid->remark);
    }
    return height;
}

/* The group's heading in `width` cells, without the separator at its end if that is a space or a comma. */
static const char *heading_text(struct arena *arena, const struct grid *grid, const struct name_group *group,
                                int32_t width)
{
    struct byte_range part = {0, group->heading_bytes};
    while (part.end && strchr(" ,", group->name[part.end - 1]))
        part.end--;
    return abbreviate_part(arena, &grid->groups.names, group->name, part, width);
}

/* Where headings start: at the grouped names, or if the headings replace those, at the left edge. */
static int32_t heading_x(const struct grid *grid)
{
    for (const struct grid_slot *slot = grid->slots.items; slot < grid->slots.items + grid->slots.count;
         slot++)
        if (slot->column == grid->grouped && slot->width)
            return slot->x;
    return 0;
}

/* Draws "▸ heading (12)" in the span, and returns the x after it. */
static int32_t draw_folded_heading(struct area area, int32_t y, const struct grid *grid,
                                   struct grid_line line, struct span span)
{
    struct arena *arena = area.canvas->arena;
    const struct area cells = area_part(area, span.x, y, span.width, 1);
    const char *count = arena_printf(arena, " (%zu)", line.row_count);
    const int32_t x = draw_text(cells, 0, 0, STYLE_FAINT, "▸ ");
    const char *heading = heading_text(arena, grid, line.group, span.width - x - text_width(arena, count));
    return span.x + draw_text(cells, draw_text(cells, x, 0, STYLE_BOLD, heading), 0, STYLE_FAINT, count);
}

/* Draws a text that may have to shrink. Under a heading, it is only the end of the name. */
static void draw_name(struct area area, int32_t y, const struct grid_slot *slot,
                      const struct name_group *group, struct span span, struct styled_text name)
{
    struct arena *arena = area.canvas->arena;
    const struct measured_text measured = measure_text(arena, name.text);
    const char *whole = measured.shown;
    const struct byte_range end = name_end(group, whole);
    span = group ? (struct span){span.x + GROUP_INDENT, span.width - GROUP_INDENT} : span;
    if (group && end.first == end.end)
        name = (struct styled_text){"(as the heading)", STYLE_FAINT};
    else if (slot->column->is_symbol)
        name.text = shorten_symbol(arena, whole + end.first, MAX(span.width, 1));
    else if (group || (!slot->column->is_prose && measured.width > span.width))
        name.text = abbreviate_part(arena, &slot->names, whole, end, span.width);
    draw_in_span(area, y, slot, span, name);
}

/* Draws a sparkline faintly, and its changed stretch in the cell's style. */
static void draw_trend(struct area area, int32_t y, struct span span, struct cell cell)
{
    const struct area cells = area_part(area, span.x, y, span.width, 1);
    const int32_t end =
        draw_text(cells, 0, 0, STYLE_FAINT, cell_display(area.canvas->arena, cell, span.width));
    area_restyle(cells, end - cell.changed_points, end, 0, cell.style);
}

/* The cells that a text may take after its slot, since the row has nothing in the slots there. */
static int32_t empty_cells_after(struct arena *arena, const struct grid *grid, const struct grid_slot *slot,
                                 const void *row)
{
    int32_t end = slot->x + slot->width;
    for (const struct grid_slot *next = slot + 1; next < grid->slots.items + grid->slots.count; next++) {
        if (next->width && (next->is_right_aligned || table_cell(arena, next->column, row).kind))
            break;
        end = next->width ? next->x + next->width : end;
    }
    return end - slot->x - slot->width;
}

/* Draws the line's cell for one slot, `shift` cells left of its place. Returns the shift for the slots to its
 * left, which grows if a value is wider than its slot. The names give up that room. */
static int32_t draw_cell(struct area area, int32_t y, const struct grid *grid, const struct grid_slot *slot,
                         struct grid_line line, int32_t shift)
{
    struct arena *arena = area.canvas->arena;
    const struct cell cell = table_cell(arena, slot->column, grid->table->rows.items[line.shown_row]);
    struct span span = {slot->x - shift, slot->width};
    if (slot->is_trend) {
        draw_trend(area, y, span, cell);
        return shift;
    }
    const struct styled_text text = {cell_display(arena, cell, 0), cell.style};
    if (!slot->column->min_width) {
        const bool may_exceed = slot->width < slot->full_width || grid->table->is_scrolled;
        const int32_t excess = may_exceed ? MAX(text_width(arena, text.text) - span.width, 0) : 0;
        draw_in_span(area, y, slot, (struct span){span.x - excess, span.width + excess}, text);
        return shift + excess;
    }
    const bool gives_room = shift && slot == grid_name_slot(grid);
    span = gives_room ? (struct span){slot->x, slot->width - shift} : span;
    if (slot->width < slot->full_width)
        span.width += empty_cells_after(arena, grid, slot, grid->table->rows.items[line.shown_row]);
    draw_name(area, y, slot, slot->column == grid->grouped ? line.group : NULL, span, text);
    return gives_room ? 0 : shift;
}

/* The slots that a folded group's heading takes: the names, and the values after them, which are only one
 * row's. */
static bool is_under_folded_heading(const struct grid *grid, const struct grid_slot *slot)
{
    while (slot > grid->slots.items && (slot->holds_values || !slot->width))
        slot--;
    return slot->column == grid->grouped;
}

/* Draws the line's cells, and returns the x after the last that is not a sparkline. */
static int32_t draw_cells(struct area area, int32_t y, const struct grid *grid, struct grid_line line)
{
    int32_t text_end = 0, heading_end = 0, shift = 0;
    for (size_t i = grid->slots.count; i-- > 0;) {
        const struct grid_slot *slot = &grid->slots.items[i];
        if (!slot->width)
            continue;
        if (line.kind == LINE_FOLDED && is_under_folded_heading(grid, slot))
            heading_end = MAX(heading_end, slot->x + slot->width);
        else
            shift = draw_cell(area, y, grid, slot, line, shift);
        text_end = slot->is_trend ? text_end : MAX(text_end, slot->x + slot->width);
    }
    if (heading_end)
        draw_folded_heading(area, y, grid, line,
                            (struct span){heading_x(grid), heading_end - heading_x(grid)});
    return text_end;
}

void draw_grid_line(struct area area, int32_t y, const struct grid *grid, struct grid_line line,
                    bool is_selected)
{
    if (!area_shows_row(area, y))
        return;
    int32_t text_end;
    if (line.kind == LINE_HEADING)
        text_end =
            draw_text(area, heading_x(grid), y, STYLE_BOLD,
                      heading_text(area.canvas->arena, grid, line.group, area.width - heading_x(grid)));
    else if (line.kind == LINE_FOLDED && grid->grouped->grouping == GROUP_BY_TEXT)
        text_end = draw_folded_heading(area, y, grid, line, (struct span){0, area.width});
    else
        text_end = draw_cells(area, y, grid, line);
    /* A sparkline in reverse would read upside down, and cost three bytes a cell for each move. */
    if (is_selected)
        area_restyle(area, 0, text_end, y, STYLE_REVERSED);
}
