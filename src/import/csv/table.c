#include "src/import/csv/table.h"

#include <string.h>

#include "src/import/csv/formula.h"

void csv_drop_rows(struct csv_table *table, const bool *is_dropped, const char *what)
{
    uint32_t kept = 0;
    const char *first = NULL;
    for (uint32_t row = 0; row < table->row_count; row++) {
        if (!is_dropped[row])
            table->rows[kept++] = table->rows[row];
        else if (!first)
            first = csv_cell_start(table, row, NULL);
    }
    const uint32_t count = table->row_count - kept;
    if (!count)
        return;
    SINK_NOTICE(table->sink, source_locate(table->source, first), "skipped %u row%s of %s%s", count,
                plural(count), what, count > 1 ? "; this is the first" : "");
    table->row_count = kept;
    memset(table->distinct, 0, table->columns.count * sizeof *table->distinct);
}

const char *csv_name(const struct csv_table *table, uint32_t row, const struct csv_column *column)
{
    const char *text = csv_text(table, row, column);
    return text + formula_guard_length(text);
}

const char *csv_cell_start(const struct csv_table *table, uint32_t row, const struct csv_column *column)
{
    const struct csv_row cells = table->rows[row];
    const size_t index = column ? (size_t)(column - table->columns.items) : 0;
    return table->source->text + table->cells[cells.first_cell + (index < cells.cell_count ? index : 0)];
}

struct location csv_locate(const struct csv_table *table, uint32_t row, const struct csv_column *column)
{
    return source_locate(table->source, csv_cell_start(table, row, column));
}

static struct distinct_cells find_distinct(struct arena *arena, const struct csv_table *table,
                                           const struct csv_column *column)
{
    struct interner texts = {0};
    uint32_t *of_row = NEW(arena, uint32_t, table->row_count);
    const char *previous = NULL;
    const uint32_t rows_to_read =
        column ? table->row_count : MIN(table->row_count, 1); /* the rest are alike */
    for (uint32_t row = 0; row < rows_to_read; row++) {
        const char *text = csv_text(table, row, column);
        of_row[row] = previous && strcmp(text, previous) == 0 ? of_row[row - 1] : intern(arena, &texts, text);
        previous = text;
    }
    return (struct distinct_cells){{of_row, table->row_count, (uint32_t)texts.keys.count}, texts};
}

struct distinct_cells csv_distinct(struct arena *arena, const struct csv_table *table,
                                   const struct csv_column *column)
{
    if (!column || (column->use != USE_LABEL && column->use != USE_KEY))
        return find_distinct(arena, table, column);
    struct distinct_cells *cached = &table->distinct[column - table->columns.items];
    if (!cached->groups.of_row)
        *cached = find_distinct(table->arena, table, column);
    return *cached;
}

struct row_groups csv_group_by(struct arena *arena, const struct csv_table *table, struct row_groups groups,
                               const struct csv_column *column)
{
    return column && groups.count < groups.row_count
               ? groups_intersect(arena, groups, csv_distinct(arena, table, column).groups)
               : groups;
}
