#include "src/import/csv/table.h"

#include <string.h>
#include <strings.h>

#include "src/import/csv/formula.h"
#include "src/import/csv/markdown.h"
#include "src/import/csv/summary_rows.h"

enum { CELL_LIMIT = 500000000 }; /* rows times columns, which short rows could otherwise make huge */

static bool is_header_again(const struct csv_table *table, const struct splitter *record)
{
    for (size_t i = 0; i < table->columns.count; i++)
        if (strcasecmp(splitter_field(record, (int32_t)i).text, table->columns.items[i].title.text) != 0)
            return false;
    return true;
}

static bool check_width(const struct csv_table *table, const struct splitter *record, struct diag *diag)
{
    const size_t columns = table->columns.count, fields = record->fields.count;
    for (size_t i = columns; i < fields; i++)
        if (*record->fields.items[i].text)
            return FAIL(diag, source_locate(table->source, record->fields.items[i].at),
                        "the row has more fields than the header's %zu; a field that holds the separator "
                        "needs quotes",
                        columns);
    if (fields >= columns)
        return true;
    /* Some spreadsheets leave out a row's empty tail, but never the line end. */
    const bool is_cut = !*record->next && !strchr("\r\n", record->next[-1]);
    const struct csv_column *value = table->labels[LABEL_VALUE];
    const bool lacks_value = fields == 1 || (value && table->columns.items + fields <= value);
    return !(is_cut || lacks_value) ||
           FAIL(diag, source_locate(table->source, record->fields.items[fields - 1].at),
                "the row ends after %zu of the header's %zu fields%s", fields, columns,
                is_cut ? "; was the file cut off?" : "");
}

/* Makes room for as many rows and cells as the text can hold. */
static void reserve(struct csv_table *table, const struct splitter *splitter)
{
    size_t lines = 1, separators = 0;
    const char *end = table->source->text + table->source->length, separator = splitter->separator;
    for (const char *at = splitter->next; at < end; at++) {
        lines += (size_t)((*at == '\n') | (*at == '\r'));
        separators += *at == separator;
    }
    table->rows = NEW(table->arena, struct csv_row, lines);
    table->cells = NEW(table->arena, uint32_t, lines + separators);
    table->texts = splitter->buffer;
    table->distinct = NEW(table->arena, struct distinct_cells, table->columns.count);
}

static bool add_row(struct csv_table *table, const struct splitter *record, struct diag *diag)
{
    if ((size_t)table->row_count * table->columns.count >= CELL_LIMIT)
        return FAIL(diag, source_locate(table->source, record->fields.items[0].at),
                    "more than the limit of %d cells", CELL_LIMIT);
    struct csv_row *row = &table->rows[table->row_count++];
    row->first_cell = row > table->rows ? row[-1].first_cell + row[-1].cell_count : 0;
    row->cell_count = (uint32_t)MIN(record->fields.count, table->columns.count);
    for (uint32_t i = 0; i < row->cell_count; i++)
        table->cells[row->first_cell + i] = (uint32_t)(record->fields.items[i].text - table->texts);
    return true;
}

bool csv_load_rows(struct csv_table *table, struct splitter *splitter, struct diag *diag)
{
    reserve(table, splitter);
    while (!table->is_markdown || markdown_is_row(splitter->next)) {
        const enum split split = splitter_next(splitter, diag);
        if (split != SPLIT_RECORD)
            return split == SPLIT_END;
        if (table->is_markdown)
            markdown_strip_record(splitter);
        const bool is_bare_total =
            splitter->fields.count == 1 && is_summary_word(splitter->fields.items[0].text);
        if (!is_bare_total && !is_header_again(table, splitter) &&
            !(check_width(table, splitter, diag) && add_row(table, splitter, diag)))
            return false;
    }
    const char *rule = markdown_find_rule(splitter->next);
    return !rule || FAIL(diag, source_locate(table->source, rule),
                         "a second table; give each table a file of its own");
}

void csv_drop_rows(struct csv_table *table, const bool *is_dropped, const char *what)
{
    uint32_t kept = 0;
    const char *first = NULL;
    for (uint32_t row = 0; row < table->row_count; row++) {
        if (!is_dropped[row])
            table->rows[kept++] = table->rows[row];
        else if (!first)
            first = csv_position(table, row, NULL);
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

const char *csv_position(const struct csv_table *table, uint32_t row, const struct csv_column *column)
{
    const struct csv_row cells = table->rows[row];
    const size_t index = column ? (size_t)(column - table->columns.items) : 0;
    return table->source->text + table->cells[cells.first_cell + (index < cells.cell_count ? index : 0)];
}

struct location csv_locate(const struct csv_table *table, uint32_t row, const struct csv_column *column)
{
    return source_locate(table->source, csv_position(table, row, column));
}

bool csv_expected(const struct csv_table *table, uint32_t row, const struct csv_column *column,
                  const char *what, struct diag *diag)
{
    return FAIL(diag, csv_locate(table, row, column), "expected %s in column \"%.60s\", found \"%.60s\"",
                what, column->title.text, csv_text(table, row, column));
}

static struct distinct_cells find_distinct(struct arena *arena, const struct csv_table *table,
                                           const struct csv_column *column)
{
    struct interner texts = {0};
    uint32_t *of_row = NEW(arena, uint32_t, table->row_count);
    const char *previous = NULL;
    for (uint32_t row = 0; row < table->row_count; row++) {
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
    struct distinct_cells *kept = &table->distinct[column - table->columns.items];
    if (!kept->groups.of_row)
        *kept = find_distinct(table->arena, table, column);
    return *kept;
}

struct row_groups csv_group_by(struct arena *arena, const struct csv_table *table, struct row_groups groups,
                               const struct csv_column *column)
{
    return column && groups.count < groups.row_count
               ? groups_intersect(arena, groups, csv_distinct(arena, table, column).groups)
               : groups;
}
