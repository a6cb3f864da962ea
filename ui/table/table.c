#include "ui/table/table.h"

#include <string.h>
#include <strings.h>

#include "src/base/parallel.h"
#include "src/base/suggest.h"
#include "src/base/text.h"

enum { MIN_PARALLEL_ROWS = 500 };

struct sort_key {
    struct cell cell;
    const void *row;
    size_t index;      /* before sorting; breaks ties */
    int32_t direction; /* 1, or -1 for descending */
};

struct cell table_cell(struct arena *arena, const struct column *column, const void *row)
{
    return column->read((struct cell_context){row, column->variant, arena});
}

bool table_is_shared(const struct table *table)
{
    return table->is_reentrant && table->rows.count >= MIN_PARALLEL_ROWS;
}

const struct column *table_column(const struct table *table, const char *name)
{
    const struct column *titled = NULL;
    for (const struct column *column = table->columns; column < table->columns + table->column_count;
         column++) {
        if (strcasecmp(column->name, name) == 0)
            return column;
        if (column->title && *name && strcasecmp(column->title, name) == 0)
            titled = column;
    }
    return titled;
}

struct column *table_copy_columns(struct arena *arena, struct table *table)
{
    struct column *own = NEW(arena, struct column, table->column_count);
    table->columns = memcpy(own, table->columns, table->column_count * sizeof *own);
    return own;
}

void table_hide_column(struct arena *arena, struct table *table, const char *name)
{
    struct column *columns = table_copy_columns(arena, table);
    columns[table_column(table, name) - columns].title = NULL;
}

struct cell read_text_member(struct cell_context context)
{
    const char *text = *(const char *const *)(const void *)((const char *)context.row + context.variant);
    return text_cell(*text ? text : NULL);
}

static int compare_keys(const void *a, const void *b)
{
    const struct sort_key *left = a, *right = b;
    if (left->cell.kind != right->cell.kind) /* CELL_NONE is 0, so it comes last */
        return COMPARE(right->cell.kind, left->cell.kind);
    const int sign = left->cell.kind ? cell_compare(&left->cell, &right->cell) : 0;
    return sign ? left->direction * sign : COMPARE(left->index, right->index);
}

static bool fail_unknown_column(const struct table *table, const char *name, struct diag *diag)
{
    struct arena arena = {0};
    struct texts names = {0};
    for (size_t i = 0; i < table->column_count; i++)
        if (!table->columns[i].is_display_only)
            *PUSH(&arena, &names) = table->columns[i].name;
    diag_set(diag, NOWHERE, "there is no column \"%s\" to sort by; %s", name,
             did_you_mean(&arena, name, &names,
                          arena_printf(&arena, "there are %s", texts_join(&arena, &names, ", "))));
    arena_release(&arena);
    return false;
}

/* The rows that one thread reads and sorts. */
struct sorted_part {
    struct arena arena;
    const struct table *table;
    const struct column *column;
    struct sort_key *keys; /* of the whole table */
    size_t first, end;
    int32_t direction;
};

static void sort_part(void *parts, size_t index)
{
    struct sorted_part *part = (struct sorted_part *)parts + index;
    const void **rows = part->table->rows.items;
    for (size_t i = part->first; i < part->end; i++)
        part->keys[i] =
            (struct sort_key){table_cell(&part->arena, part->column, rows[i]), rows[i], i, part->direction};
    for (size_t i = part->first; i < part->end; i++) /* in a loop of its own, the cache's misses overlap */
        part->keys[i].cell = cell_sort_key(part->keys[i].cell);
    sort_items(part->keys + part->first, part->end - part->first, sizeof *part->keys, compare_keys);
}

static void merge_halves(struct table *table, const struct sort_key *keys, size_t middle)
{
    const struct sort_key *left = keys, *right = keys + middle, *end = keys + table->rows.count;
    for (size_t i = 0; i < table->rows.count; i++) {
        const bool takes_left = right == end || (left < keys + middle && compare_keys(left, right) < 0);
        table->rows.items[i] = (takes_left ? left++ : right++)->row;
    }
}

bool table_sort(struct table *table, struct sorting sorting, struct diag *diag)
{
    table->is_sorted = sorting.column != NULL;
    if (!sorting.column)
        return true;
    const struct column *column = table_column(table, sorting.column);
    if (!column)
        return fail_unknown_column(table, sorting.column, diag);
    struct arena arena = {0};
    struct sort_key *keys = NEW(&arena, struct sort_key, table->rows.count);
    const size_t count = table->rows.count, middle = table_is_shared(table) ? count / 2 : count;
    const int32_t direction = sorting.descending ? -1 : 1;
    struct sorted_part halves[] = {{{0}, table, column, keys, 0, middle, direction},
                                   {{0}, table, column, keys, middle, count, direction}};
    parallel_for(middle < count ? 2 : 1, sort_part, halves);
    merge_halves(table, keys, middle);
    arena_release(&halves[0].arena);
    arena_release(&halves[1].arena);
    arena_release(&arena);
    return true;
}
