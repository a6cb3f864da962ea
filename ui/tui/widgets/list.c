#include "ui/tui/widgets/list.h"

#include <stdio.h>
#include <string.h>

void row_pattern_set(struct row_pattern *typed, const char *text)
{
    struct diag unused; /* half an expression is still good as plain text */
    pattern_clear(&typed->pattern);
    snprintf(typed->text, sizeof typed->text, "%s", text ? text : "");
    if (text && *text)
        pattern_set(&typed->pattern, typed->text, !strpbrk(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"), &unused);
}

static bool row_matches(const struct list *list, const struct row_pattern *typed, const void *row)
{
    struct arena scratch = {0};
    bool matches = false;
    for (size_t i = 0; !matches && i < list->searched.count; i++) {
        const struct cell cell = table_cell(&scratch, list->searched.items[i], row);
        matches = pattern_matches(&typed->pattern, cell_display(&scratch, cell, 0));
    }
    arena_release(&scratch);
    return matches;
}

static uint64_t identity_or_index(const struct list *list, size_t row)
{
    return list->table.identify ? list->table.identify(list->table.rows.items[row]) : row;
}

static size_t cursor_line(const struct list *list)
{
    return outline_line_of_row(&list->outline, list->cursor);
}

/* Makes the lines anew. A cursor that is folded away goes to its group's line. */
static void rebuild_outline(struct list *list)
{
    outline_build(&list->outline, &list->grid, &list->folds);
    list->cursor = outline_line(&list->outline, cursor_line(list)).row;
}

void list_sort(struct list *list)
{
    struct diag unused; /* if the column has gone, the rows stay unsorted */
    for (size_t i = 0; i < list->table.rows.count; i++)
        list->table.rows.items[i] = list->unsorted[i];
    table_sort(&list->table, list->sorting, &unused);
    gather_groups(&list->grid, list->table.rows.items);
    list->cursor = 0;
    for (size_t i = 0; list->is_anchored && i < list->table.rows.count; i++)
        if (identity_or_index(list, i) == list->identity)
            list->cursor = i;
    rebuild_outline(list);
}

void list_fill(struct list *list, struct arena *arena, struct table table)
{
    list->table = table;
    list->table.is_scrolled = true;
    list->searched.items = NEW(arena, const struct column *, table.column_count);
    list->searched.count = 0;
    for (size_t i = 0; list->searched_names && i < table.column_count; i++)
        if (is_one_of(table.columns[i].name, list->searched_names))
            list->searched.items[list->searched.count++] = &table.columns[i];

    list->unsorted = NEW(arena, const void *, table.rows.count);
    list->table.rows.count = 0;
    for (size_t i = 0; i < table.rows.count; i++)
        if (!*list->filter.text || list->is_prefiltered ||
            row_matches(list, &list->filter, table.rows.items[i]))
            list->table.rows.items[list->table.rows.count++] = table.rows.items[i];
    for (size_t i = 0; i < list->table.rows.count; i++)
        list->unsorted[i] = list->table.rows.items[i];
    list->grid = grid_of(arena, &list->table);
    list->grid.remark.place = list->remark_place;
    if (!list->is_flat)
        grid_group_names(&list->grid);
    list->outline = (struct outline){0};
    list_sort(list);
}

void list_clear(struct list *list)
{
    pattern_clear(&list->search.pattern);
    pattern_clear(&list->filter.pattern);
    folds_reset(&list->folds, false);
}

const void *list_cursor_row(const struct list *list)
{
    return list->table.rows.count ? list->table.rows.items[list->cursor] : NULL;
}

void list_go_to(struct list *list, size_t row)
{
    if (!list->table.rows.count)
        return;
    list->cursor = MIN(row, list->table.rows.count - 1);
    list->identity = identity_or_index(list, list->cursor);
    list->is_anchored = true;
    if (outline_line(&list->outline, cursor_line(list)).row != list->cursor)
        list_toggle_fold(list);
}

bool list_toggle_fold(struct list *list)
{
    const struct name_group *group =
        list->outline.count ? outline_line(&list->outline, cursor_line(list)).group : NULL;
    if (!group)
        return false;
    folds_toggle(&list->folds, group);
    rebuild_outline(list);
    list_anchor(list);
    return true;
}

void list_toggle_all_folds(struct list *list)
{
    folds_reset(&list->folds, !list->folds.are_all_folded);
    rebuild_outline(list);
    list_anchor(list);
}

const void *list_anchor(struct list *list)
{
    list_go_to(list, list->cursor);
    return list_cursor_row(list);
}

void list_start_on(struct list *list, uint64_t identity)
{
    if (!list->is_anchored)
        list->identity = identity;
    list->is_anchored = true;
}

void list_move(struct list *list, int64_t lines)
{
    if (!list->outline.count)
        return;
    if (list->grid.grouped && (lines < -2 || lines > 2)) /* a heading may cover the first line in sight */
        lines -= lines > 0 ? 1 : -1;
    size_t index = (size_t)MAX(MIN((int64_t)cursor_line(list) + lines, (int64_t)list->outline.count - 1), 0);
    index -= lines < 0 && index && outline_line(&list->outline, index).kind == LINE_HEADING;
    list_go_to(list, outline_line(&list->outline, index).row);
    if (lines < -1 || lines > 1) /* a move by pages also scrolls by as many lines */
        list->first = (size_t)MAX((int64_t)list->first + lines, 0);
}

bool list_find(struct list *list, int64_t from, int32_t step)
{
    const int64_t count = (int64_t)list->table.rows.count;
    for (int64_t i = 0; *list->search.text && i < count; i++) {
        const size_t row = (size_t)((from + i * step + 2 * count) % count);
        if (row_matches(list, &list->search, list->table.rows.items[row])) {
            list_go_to(list, row);
            return true;
        }
    }
    return false;
}

size_t list_scroll(struct list *list, struct area area)
{
    const int32_t header = grid_header_height(&list->grid);
    const size_t count = list->outline.count, page = (size_t)MAX(area.height - header, 1),
                 cursor = cursor_line(list);
    const struct grid_line line = outline_line(&list->outline, cursor);
    const bool needs_heading = line.kind == LINE_ROW && line.group && page > 1;
    list->top_y = area.y + header;
    list->page_rows = (int32_t)page;
    list->first = MIN(list->first, MIN(cursor - needs_heading, count - MIN(count, page)));
    if (cursor >= list->first + page)
        list->first = cursor + 1 - page;
    return MIN(count - list->first, page);
}

struct grid_line list_line_in_sight(const struct list *list, size_t position)
{
    struct grid_line line = outline_line(&list->outline, list->first + position);
    if (!position && line.kind == LINE_ROW && line.group && line.row != list->cursor)
        line.kind = LINE_HEADING;
    return line;
}

bool list_is_cursor_on(const struct list *list, struct grid_line line)
{
    return line.kind != LINE_HEADING && line.row == list->cursor;
}

void list_draw(struct list *list, struct area area)
{
    grid_fit(&list->grid, area.width);
    list_draw_fitted(list, area);
}

/* Finds the columns of text that are empty in the `count` lines in sight, where names may take their room. */
static void mark_vacant_slots(struct list *list, struct arena *arena, size_t count)
{
    const struct grid_slot *names = grid_name_slot(&list->grid);
    bool is_vacant = names && names->width < names->full_width;
    for (struct grid_slot *slot = list->grid.slots.items;
         slot < list->grid.slots.items + list->grid.slots.count; slot++) {
        if (names && slot > names && slot->width) {
            is_vacant = is_vacant && !slot->is_right_aligned;
            for (size_t i = 0; is_vacant && i < count; i++)
                is_vacant = !table_cell(arena, slot->column,
                                        list->table.rows.items[list_line_in_sight(list, i).shown_row])
                                 .kind;
        }
        slot->is_vacant = is_vacant && slot > names;
    }
}

void list_draw_fitted(struct list *list, struct area area)
{
    const size_t count = list_scroll(list, area);
    mark_vacant_slots(list, area.canvas->arena, count);
    const int32_t y =
        draw_grid_header(area, 0, &list->grid, list->sorting,
                         list->underlined ? table_column(&list->table, list->underlined) : NULL);
    for (size_t i = 0; i < count; i++) {
        const struct grid_line line = list_line_in_sight(list, i);
        if (line.kind != LINE_HEADING || i + 1 < count) /* no heading without a row under it */
            draw_grid_line(area, y + (int32_t)i, &list->grid, line, list_is_cursor_on(list, line));
    }
}
