#include "ui/table/grid.h"

#include "src/base/parallel.h"
#include "ui/draw/shorten.h"

enum { GAP_WIDTH = 2, MIN_SHRUNK_WIDTH = 6, MIN_PARALLEL_ROWS = 500 };

static void measure_cell(struct grid_slot *slot, struct arena *scratch, struct cell cell)
{
    if (!cell.kind)
        return;
    slot->is_trend = cell.kind == CELL_TREND;
    slot->is_right_aligned = slot->is_right_aligned || cell_is_right_aligned(cell);
    const int32_t width =
        slot->is_trend ? (int32_t)cell.integer : text_width(scratch, cell_display(scratch, cell, 0));
    slot->full_width = MAX(slot->full_width, width);
}

/* The rows that one thread measures, and the widths that they need. */
struct row_range {
    const struct table *table;
    size_t first, end;
    struct grid_slot *slots; /* one for each column */
};

/* Measures the range at `index` row by row, since a row's cells lie together in memory. */
static void measure_rows(void *ranges, size_t index)
{
    const struct row_range *range = (const struct row_range *)ranges + index;
    const struct table *table = range->table;
    struct arena scratch = {0};
    for (size_t row = range->first; row < range->end; row++, arena_rewind(&scratch))
        for (size_t i = 0; i < table->column_count; i++)
            if (table->columns[i].title)
                measure_cell(&range->slots[i], &scratch,
                             table_cell(&scratch, &table->columns[i], table->rows.items[row]));
    arena_release(&scratch);
}

struct grid grid_of(struct arena *arena, const struct table *table)
{
    const size_t rows = table->rows.count,
                 count = table->is_reentrant && rows >= MIN_PARALLEL_ROWS ? core_count() : 1;
    struct row_range ranges[MAX_CORES];
    for (size_t i = 0; i < count; i++)
        ranges[i] = (struct row_range){table, rows * i / count, rows * (i + 1) / count,
                                       NEW(arena, struct grid_slot, table->column_count)};
    parallel_for(count, measure_rows, ranges);

    struct grid grid = {.arena = arena, .table = table};
    for (size_t i = 0; i < table->column_count; i++) {
        struct grid_slot slot = {.column = &table->columns[i]};
        for (const struct row_range *range = ranges; range < ranges + count; range++) {
            slot.full_width = MAX(slot.full_width, range->slots[i].full_width);
            slot.is_trend = slot.is_trend || range->slots[i].is_trend;
            slot.is_right_aligned = slot.is_right_aligned || range->slots[i].is_right_aligned;
        }
        if (!slot.full_width)
            continue;
        slot.full_width = MAX(slot.full_width, text_width(arena, slot.column->title));
        *PUSH(arena, &grid.slots) = slot;
    }
    return grid;
}

/* Sets the x of each visible slot, and sets and returns the grid's width. A column whose title is "" holds a
 * mark, and stands close to the next. */
static int32_t place_slots(struct grid *grid)
{
    int32_t x = 0;
    grid->width = 0;
    for (struct grid_slot *slot = grid->slots.items; slot < grid->slots.items + grid->slots.count; slot++) {
        if (!slot->width)
            continue;
        slot->x = x;
        grid->width = x + slot->width;
        x = grid->width + (*slot->column->title ? GAP_WIDTH : 1);
    }
    return grid->width;
}

/* Hides the visible column (if asked, among the `drops_first`) with the highest drop order. False if none. */
static bool drop_a_column(struct grid *grid, bool only_drops_first)
{
    struct grid_slot *dropped = NULL;
    for (struct grid_slot *slot = grid->slots.items; slot < grid->slots.items + grid->slots.count; slot++)
        if (slot->width && (slot->column->drops_first || !only_drops_first) &&
            slot->column->drop_order > (dropped ? dropped->column->drop_order : 0))
            dropped = slot;
    if (dropped)
        dropped->width = 0;
    return dropped != NULL;
}

/* Gives out `spare` cells, or if negative takes them back, in turn among the columns with a `min_width`. */
static void distribute_width(struct grid *grid, int32_t spare)
{
    const int32_t step = spare > 0 ? 1 : -1;
    for (int32_t before = 0; spare && spare != before;) {
        before = spare;
        for (struct grid_slot *slot = grid->slots.items;
             spare && slot < grid->slots.items + grid->slots.count; slot++) {
            const bool can_change =
                step > 0 ? slot->width < slot->full_width : slot->width > MIN_SHRUNK_WIDTH;
            if (slot->width && slot->column->min_width && can_change) {
                slot->width += step;
                spare -= step;
            }
        }
    }
}

static void index_names_to_abbreviate(struct grid *grid, struct grid_slot *slot)
{
    struct texts names = {0};
    for (size_t i = 0; i < grid->table->rows.count; i++) {
        const struct cell cell = table_cell(grid->arena, slot->column, grid->table->rows.items[i]);
        *PUSH(grid->arena, &names) = visible(grid->arena, cell_display(grid->arena, cell, 0));
    }
    slot->names = index_neighbours(grid->arena, &names);
}

/* Narrows each column that can shrink to `factor` times its `min_width`, then drops columns until the grid
 * fits. With a factor above 1, only `drops_first` columns are dropped. */
static void shrink_and_drop(struct grid *grid, int32_t width, int32_t factor)
{
    for (struct grid_slot *slot = grid->slots.items; slot < grid->slots.items + grid->slots.count; slot++)
        if (slot->column->min_width)
            slot->width = MIN(slot->width, factor * slot->column->min_width);
    while (place_slots(grid) > width && drop_a_column(grid, factor > 1))
        continue;
}

void grid_fit(struct grid *grid, int32_t width)
{
    struct grid_slot *slots = grid->slots.items;
    for (size_t i = 0; i < grid->slots.count; i++)
        slots[i].width = slots[i].full_width;
    shrink_and_drop(grid, width, 2);
    shrink_and_drop(grid, width, 1);
    distribute_width(grid, width - grid->width);
    place_slots(grid);
    for (size_t i = 0; i < grid->slots.count; i++)
        if (slots[i].width && slots[i].width < slots[i].full_width && !slots[i].is_trend &&
            !slots[i].column->is_symbol && !slots[i].names.count)
            index_names_to_abbreviate(grid, &slots[i]);
}

/* Draws the text in the slot's place and alignment, and returns the x after the text. */
static int32_t draw_in_slot(struct area area, int32_t y, const struct grid_slot *slot, uint16_t style,
                            const char *text)
{
    const int32_t spare =
        slot->is_right_aligned ? MAX(slot->width - text_width(area.canvas->arena, text), 0) : 0;
    return slot->x + draw_text(area_part(area, slot->x, y, slot->width, 1), spare, 0, style, text);
}

void draw_grid_header(struct area area, int32_t y, const struct grid *grid, struct sorting sorting,
                      const struct column *chosen)
{
    const struct column *sorted = sorting.column ? table_column(grid->table, sorting.column) : NULL;
    for (size_t i = 0; i < grid->slots.count; i++) {
        const struct grid_slot *slot = &grid->slots.items[i];
        if (!slot->width)
            continue;
        const uint16_t style = STYLE_BOLD | (chosen && slot->column == chosen ? STYLE_UNDERLINED : 0);
        const int32_t end =
            draw_in_slot(area, y, slot, style, *slot->column->title ? slot->column->title : " ");
        if (sorted && slot->column == sorted)
            draw_text(area, *slot->column->title ? end : slot->x, y, style, sorting.descending ? "↓" : "↑");
    }
}

void draw_grid_row(struct area area, int32_t y, const struct grid *grid, const void *row, bool is_selected)
{
    struct arena *arena = area.canvas->arena;
    int32_t text_end = 0;
    for (size_t i = 0; area_shows_row(area, y) && i < grid->slots.count; i++) {
        const struct grid_slot *slot = &grid->slots.items[i];
        if (!slot->width)
            continue;
        const struct cell cell = table_cell(arena, slot->column, row);
        const char *text = cell_display(arena, cell, slot->width);
        if (slot->column->is_symbol)
            text = shorten_symbol(arena, visible(arena, text), slot->width);
        else if (slot->names.count)
            text = abbreviate(arena, &slot->names, visible(arena, text), slot->width);
        draw_in_slot(area, y, slot, cell.style, text);
        text_end = slot->is_trend ? text_end : slot->x + slot->width;
    }
    /* A sparkline in reverse would read upside down, and cost three bytes a cell for each move. */
    if (is_selected)
        area_restyle(area, 0, text_end, y, STYLE_REVERSED);
}

/* Fits and draws the header and all rows. Returns the height. */
static int32_t draw_grid(struct area area, int32_t y, struct grid *grid, const void *selected)
{
    const struct table *table = grid->table;
    grid_fit(grid, area.width);
    draw_grid_header(area, y, grid, (struct sorting){0}, NULL);
    for (size_t i = 0; i < table->rows.count; i++)
        draw_grid_row(area, y + 1 + (int32_t)i, grid, table->rows.items[i], table->rows.items[i] == selected);
    return 1 + (int32_t)table->rows.count;
}

int32_t draw_table(struct area area, int32_t y, const struct table *table, const void *selected)
{
    struct grid grid = grid_of(area.canvas->arena, table);
    return draw_grid(area, y, &grid, selected);
}

int32_t draw_wrapped_table(struct area area, int32_t y, const struct table *table)
{
    struct grid grid = grid_of(area.canvas->arena, table);
    for (int32_t rows = 0;;) {
        const size_t count = grid.slots.count;
        rows += draw_grid(area, y + rows, &grid, NULL);
        grid.slots.count = 1;
        for (size_t i = 1; i < count; i++)
            if (!grid.slots.items[i].width)
                grid.slots.items[grid.slots.count++] = grid.slots.items[i];
        if (grid.slots.count == 1 || grid.slots.count == count)
            return rows;
    }
}
