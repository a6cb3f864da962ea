/* Divides a width among a grid's columns. */
#include "ui/table/grid.h"

/* In cells. Names are worth more than a column that `drops_first`, up to MAX_FAVOURED_WIDTH. */
enum { MIN_SHRUNK_WIDTH = 6, MAX_FAVOURED_WIDTH = 64 };
enum { MAX_FAVOURED_TITLE = 36, MAX_TITLE = 48 }; /* in cells, of the names' title with a remark beside it */

static struct grid_slot *slots_end(const struct grid *grid)
{
    return grid->slots.items + grid->slots.count;
}

/* Sets the x of each visible slot, and sets and returns the grid's width. A column whose title is "" holds a
 * mark, and stands close to the next. */
static int32_t place_slots(struct grid *grid)
{
    int32_t x = 0;
    grid->width = 0;
    for (struct grid_slot *slot = grid->slots.items; slot < slots_end(grid); slot++) {
        if (!slot->width)
            continue;
        slot->x = x;
        grid->width = x + slot->width;
        x = grid->width + (*slot->column->title ? GRID_GAP : 1);
    }
    return grid->width;
}

/* Hides the visible column (if asked, among the `drops_first`) with the highest drop order. False if none. */
static bool drop_a_column(struct grid *grid, bool only_drops_first)
{
    struct grid_slot *dropped = NULL;
    for (struct grid_slot *slot = grid->slots.items; slot < slots_end(grid); slot++)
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
        for (struct grid_slot *slot = grid->slots.items; spare && slot < slots_end(grid); slot++) {
            const bool can_change =
                step > 0 ? slot->width < slot->full_width : slot->width > MIN_SHRUNK_WIDTH;
            if (slot->width && slot->column->min_width && can_change) {
                slot->width += step;
                spare -= step;
            }
        }
    }
}

int32_t remark_width(const struct remark *remark, size_t part_count)
{
    int32_t width = 0;
    for (size_t i = 0; i < part_count; i++)
        width += (i ? GRID_GAP : 0) + visible_width(remark->parts.items[i]);
    return width;
}

/* The cells that the names' title needs with the remark's first parts beside it. */
static int32_t title_width(const struct grid *grid, const struct grid_slot *names, size_t part_count)
{
    const bool is_beside =
        part_count && grid->remark.place != REMARK_ABOVE && grid->remark.place != REMARK_ELSEWHERE;
    return names->title_width + (is_beside ? GRID_GAP + remark_width(&grid->remark, part_count) : 0);
}

/* The cells that the names get before other columns get more than their least: enough for nearly any name,
 * and for the first part of the remark. */
static int32_t favoured_width(const struct grid *grid, const struct grid_slot *names)
{
    const int32_t title = title_width(grid, names, MIN(grid->remark.essential_count, 1));
    return MAX(MIN(names->full_width, MAX_FAVOURED_WIDTH), title <= MAX_FAVOURED_TITLE ? title : 0);
}

/* Widens the names by as much as fits in `width`, up to `wanted` cells. */
static void widen_names(struct grid *grid, struct grid_slot *names, int32_t wanted, int32_t width)
{
    if (names->width)
        names->width += MAX(MIN(wanted - names->width, width - place_slots(grid)), 0);
}

/* Gives the names spare cells for as much of the remark as can stand beside their title. A remark that may
 * have a line of its own stands there whole or not at all. */
static void widen_names_for_remark(struct grid *grid, struct grid_slot *names, int32_t width)
{
    const bool has_no_line = grid->remark.place == REMARK_IN_TITLE;
    const int32_t room = MIN(width - place_slots(grid), INT16_MAX) + names->width;
    size_t count = grid->remark.parts.count;
    while (has_no_line && count && title_width(grid, names, count) > room)
        count--;
    const int32_t title = title_width(grid, names, count);
    if (title <= (has_no_line ? room : MIN(room, MAX_TITLE)))
        widen_names(grid, names, title, width);
}

/* Drops the columns that `drops_first` until the others fit with the names nearly whole. */
static void drop_extras(struct grid *grid, const struct grid_slot *names, int32_t width)
{
    for (struct grid_slot *slot = grid->slots.items; slot < slots_end(grid); slot++)
        slot->width = slot->column->is_implied  ? 0
                      : slot == names           ? favoured_width(grid, names)
                      : slot->column->min_width ? MIN(slot->full_width, 2 * slot->column->min_width)
                                                : slot->full_width;
    while (place_slots(grid) > width && drop_a_column(grid, true))
        continue;
}

/* Narrows each column that can shrink, and the values after the names, and drops columns until the rest fit.
 * The names may then still lose a third of their `min_width` for the sake of one more column. */
static void shrink_and_drop(struct grid *grid, struct grid_slot *names, int32_t width)
{
    for (struct grid_slot *slot = grid->slots.items; slot < slots_end(grid); slot++) {
        const int32_t least = slot == names ? slot->column->min_width * 2 / 3 : slot->column->min_width;
        if (least)
            slot->width = MIN(slot->width, least);
        else if (names && slot > names && names->full_width > names->column->min_width)
            slot->width = MIN(slot->width, slot->usual_width);
    }
    while (place_slots(grid) > width && drop_a_column(grid, false))
        continue;
}

void grid_fit(struct grid *grid, int32_t width)
{
    struct grid_slot *names = grid_name_slot(grid);
    drop_extras(grid, names, width);
    if (grid->width > width)
        shrink_and_drop(grid, names, width);
    if (names)
        widen_names(grid, names, favoured_width(grid, names), width);
    distribute_width(grid, width - place_slots(grid));
    if (names)
        widen_names_for_remark(grid, names, width);
    place_slots(grid);
    for (struct grid_slot *slot = grid->slots.items; slot < slots_end(grid); slot++)
        if (slot->width && !slot->is_trend && !slot->column->is_symbol && !slot->names.count &&
            slot->column->min_width && slot->width < slot->full_width)
            slot->names = grid_index_names(grid, slot->column);
}

int32_t grid_header_height(const struct grid *grid)
{
    const struct grid_slot *names = grid_name_slot(grid);
    const size_t count = grid->remark.parts.count;
    const bool fits = names && title_width(grid, names, count) <= names->width;
    const enum remark_place place = grid->remark.place;
    return count && (place == REMARK_ABOVE || (place == REMARK_IN_TITLE_OR_ABOVE && !fits)) ? 2 : 1;
}
