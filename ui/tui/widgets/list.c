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

void list_sort(struct list *list)
{
    struct diag unused; /* if the column has gone, the rows stay unsorted */
    for (size_t i = 0; i < list->table.rows.count; i++)
        list->table.rows.items[i] = list->unsorted[i];
    table_sort(&list->table, list->sorting, &unused);
    list->cursor = 0;
    for (size_t i = 0; list->is_anchored && i < list->table.rows.count; i++)
        if (identity_or_index(list, i) == list->identity)
            list->cursor = i;
}

void list_fill(struct list *list, struct arena *arena, struct table table)
{
    list->table = table;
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
            list->unsorted[list->table.rows.count++] = table.rows.items[i];
    list_sort(list);
    list->grid = grid_of(arena, &list->table);
}

void list_clear(struct list *list)
{
    pattern_clear(&list->search.pattern);
    pattern_clear(&list->filter.pattern);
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

void list_move(struct list *list, int64_t rows)
{
    list_go_to(list, (size_t)MAX((int64_t)list->cursor + rows, 0));
    if (rows < -1 || rows > 1) /* a move by pages also scrolls by as many rows */
        list->first = (size_t)MAX((int64_t)list->first + rows, 0);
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
    const size_t count = list->table.rows.count, page = (size_t)MAX(area.height - 1, 1);
    list->top_y = area.y + 1;
    list->page_rows = (int32_t)page;
    list->first = MIN(list->first, MIN(list->cursor, count - MIN(count, page)));
    if (list->cursor >= list->first + page)
        list->first = list->cursor + 1 - page;
    return MIN(count, list->first + page);
}

void list_draw(struct list *list, struct area area)
{
    const size_t end = list_scroll(list, area);
    grid_fit(&list->grid, area.width);
    draw_grid_header(area, 0, &list->grid, list->sorting,
                     list->underlined ? table_column(&list->table, list->underlined) : NULL);
    for (size_t i = list->first; i < end; i++)
        draw_grid_row(area, 1 + (int32_t)(i - list->first), &list->grid, list->table.rows.items[i],
                      i == list->cursor);
}
