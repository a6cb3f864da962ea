#include "ui/views/compare/columns.h"

#include <math.h>
#include <string.h>

#include "src/base/intern.h"
#include "ui/table/grid.h"
#include "ui/views/catalog/series.h"
#include "ui/views/report/columns.h"

static const struct matrix_row *row_at(struct cell_context at)
{
    return at.row;
}

static struct cell read_test(struct cell_context at)
{
    return row_at(at)->series ? text_cell(row_at(at)->series->test)
                              : styled(text_cell("geomean"), STYLE_BOLD);
}

static struct cell read_trait(struct cell_context at)
{
    return trait_cell(row_at(at)->metric, (enum trait)at.variant);
}

static struct cell read_label(struct cell_context at)
{
    return text_cell(row_at(at)->matrix->columns[at.variant].label);
}

static struct cell read_value(struct cell_context at)
{
    const struct matrix_row *row = at.row;
    const struct measurement *side = row->series ? row->series->sides[at.variant] : NULL;
    if (side && (side->status == STATUS_FAIL || side->status == STATUS_SKIP))
        return styled(text_cell(status_names[side->status]),
                      side->status == STATUS_FAIL ? STYLE_BAD : STYLE_FAINT);
    return side ? value_cell(matrix_judgement(row, at.variant)->current, side->metric->unit)
                : (struct cell){0};
}

/* VERDICT_ABSENT where there is nothing to say. Few sweeps have every value for every test, so a gap
 * under a parameter is none of added and removed. */
static enum verdict verdict_at(struct cell_context at)
{
    const struct matrix_row *row = at.row;
    const struct judgement *judgement = row->series ? matrix_judgement(row, at.variant) : NULL;
    if (!judgement || !judgement->why)
        return VERDICT_ABSENT;
    const bool is_gap = judgement->verdict == VERDICT_ADDED || judgement->verdict == VERDICT_REMOVED;
    return is_gap && row->matrix->parameter ? VERDICT_ABSENT : judgement->verdict;
}

static struct cell read_sign(struct cell_context at)
{
    const enum verdict verdict = verdict_at(at);
    if (row_at(at)->series && !row_at(at)->matrix->columns[at.variant].is_judged)
        return styled(text_cell("·"), STYLE_FAINT);
    return verdict < VERDICT_UNCHANGED ? verdict_cell(verdict, true) : (struct cell){0};
}

static struct cell read_verdict(struct cell_context at)
{
    const enum verdict verdict = verdict_at(at);
    return verdict < VERDICT_COUNT ? ranked_cell(verdict_names[verdict], verdict) : (struct cell){0};
}

static struct cell read_change(struct cell_context at)
{
    const struct matrix_row *row = at.row;
    const enum verdict verdict = verdict_at(at);
    if (!row->series)
        return styled(change_cell(row->means[at.variant]), STYLE_BOLD);
    return styled(change_cell(matrix_judgement(row, at.variant)->change),
                  verdict < VERDICT_UNCHANGED ? verdict_looks[verdict].style : STYLE_FAINT);
}

static const struct column name_columns[] = {
    {"test", "Test", read_test, .min_width = 22},
    {"metric", .read = read_trait, .variant = TRAIT_METRIC},
    {"metric_title", "Metric", read_trait, TRAIT_TITLE, .is_display_only = true, .min_width = 6},
    {"unit", .read = read_trait, .variant = TRAIT_UNIT},
};

/* Their names end in the column's number, from 1. */
static const struct column part_columns[PART_COUNT] = {
    [PART_LABEL] = {"column", .read = read_label},
    [PART_VALUE] = {"value", .read = read_value},
    [PART_SIGN] = {"sign", "", read_sign, .is_display_only = true},
    [PART_VERDICT] = {"verdict", .read = read_verdict},
    [PART_CHANGE] = {"change_pct", "Change", .read = read_change},
};

static uint64_t identify(const void *row)
{
    const struct series *series = ((const struct matrix_row *)row)->series;
    const uint64_t test = hash_bytes(0, series->test, strlen(series->test) + 1);
    return hash_bytes(test, series->metric->name, strlen(series->metric->name));
}

struct table matrix_table(struct arena *arena, const struct matrix *matrix, bool has_titles)
{
    const size_t count = COUNT_OF(name_columns) + PART_COUNT * matrix->column_count;
    struct column *columns = memcpy(NEW(arena, struct column, count), name_columns, sizeof name_columns);
    for (size_t i = 0; i < PART_COUNT * matrix->column_count; i++) {
        const char *label = matrix->columns[i / PART_COUNT].label;
        struct column *column = &columns[COUNT_OF(name_columns) + i];
        *column = part_columns[i % PART_COUNT];
        column->name = arena_printf(arena, "%s_%zu", column->name, i / PART_COUNT + 1);
        column->title = !has_titles ? NULL : i % PART_COUNT == PART_VALUE ? label : column->title;
        column->variant = i / PART_COUNT;
    }
    return (struct table){.columns = columns, .column_count = count, .identify = identify};
}

const struct column *matrix_part(const struct table *table, size_t column, enum matrix_part part)
{
    return &table->columns[COUNT_OF(name_columns) + PART_COUNT * column + part];
}

void matrix_hide_metric(struct arena *arena, struct table *table)
{
    struct column *columns = table_own_columns(arena, table);
    columns[table_column(table, "metric_title") - columns].title = NULL;
}

struct table matrix_band(struct arena *arena, const struct table *table, size_t first, size_t end)
{
    struct table band = *table;
    band.column_count = COUNT_OF(name_columns) + PART_COUNT * (end - first);
    struct column *columns =
        memcpy(NEW(arena, struct column, band.column_count), name_columns, sizeof name_columns);
    memcpy(columns + COUNT_OF(name_columns), matrix_part(table, first, 0),
           PART_COUNT * (end - first) * sizeof *columns);
    band.columns = columns;
    return band;
}

/* With the gap before it. */
static int32_t column_width(const struct table *table, size_t column)
{
    struct arena scratch = {0};
    struct table parts = *table;
    parts.columns = matrix_part(table, column, 0);
    parts.column_count = PART_COUNT;
    struct grid grid = grid_of(&scratch, &parts);
    grid_fit(&grid, INT32_MAX);
    arena_release(&scratch);
    return grid.width + 2;
}

size_t matrix_band_end(const struct table *table, const struct matrix *matrix, size_t first, int32_t width)
{
    struct arena scratch = {0};
    const struct table names = matrix_band(&scratch, table, first, first);
    struct grid grid = grid_of(&scratch, &names);
    grid_fit(&grid, width * 2 / 5);
    arena_release(&scratch);
    size_t end = first + 1;
    for (int32_t room = width - grid.width - column_width(table, first); end < matrix->column_count; end++) {
        room -= column_width(table, end);
        if (room < 0)
            break;
    }
    return end;
}

void matrix_add_rows(struct arena *arena, struct table *table, const struct matrix *matrix,
                     const struct selection *selection, bool with_folded)
{
    for (size_t i = 0; i < matrix->series_table.series.count; i++) {
        const struct matrix_row *row = &matrix->rows[i];
        if ((with_folded || !selection_folds(selection, row->metric)) &&
            selection_holds(selection, row->series->test, row->metric))
            *PUSH(arena, &table->rows) = row;
    }
}

static double mean_change(const struct tally *tally, const struct metric *metric)
{
    for (size_t i = 0; i < tally->geomeans.count; i++)
        if (text_equal(tally->geomeans.items[i].metric->name, metric->name))
            return geomean_change(&tally->geomeans.items[i]);
    return NAN;
}

struct matrix_rows matrix_geomeans(struct arena *arena, const struct table *table,
                                   const struct matrix *matrix)
{
    struct tally *tallies = NEW(arena, struct tally, matrix->column_count);
    struct interner metrics = {0};
    struct matrix_rows rows = {0};
    for (size_t i = 0; i < table->rows.count; i++) {
        const struct matrix_row *row = table->rows.items[i];
        if (intern(arena, &metrics, row->metric->name) == rows.count)
            *PUSH(arena, &rows) = (struct matrix_row){.matrix = matrix, .metric = row->metric};
        for (size_t column = 0; !row->metric->is_muted && column < matrix->column_count; column++)
            tally_add(arena, &tallies[column], row->metric, matrix_judgement(row, column));
    }
    for (size_t i = 0; i < rows.count; i++) {
        double *means = NEW(arena, double, matrix->column_count);
        for (size_t column = 0; column < matrix->column_count; column++)
            means[column] = mean_change(&tallies[column], rows.items[i].metric);
        rows.items[i].means = means;
    }
    return rows;
}

void matrix_add_geomeans(struct arena *arena, struct table *table, const struct matrix *matrix)
{
    const struct matrix_rows geomeans = matrix_geomeans(arena, table, matrix);
    for (size_t i = 0; i < geomeans.count; i++)
        *PUSH(arena, &table->rows) = &geomeans.items[i];
}

struct styled_line matrix_line(struct arena *arena, const struct matrix *matrix)
{
    const struct run_set *run_sets = matrix->series_table.run_sets;
    const struct machine *machine = run_sets->order->machine;
    const size_t count = matrix->column_count;
    struct styled_line styled_line = {0};
    const bool is_mixed = run_sets[count - 1].order->machine != machine;
    styled_line_add(arena, &styled_line, STYLE_BOLD, "%s", is_mixed ? "Several machines" : machine->name);
    if (matrix->parameter)
        styled_line_add(arena, &styled_line, STYLE_PLAIN, "%s by %s", run_set_label(arena, *run_sets),
                        matrix->parameter);
    else
        styled_line_add(arena, &styled_line, STYLE_PLAIN, "%zu %s%s", count,
                        is_mixed || machine->basis == BY_COLUMN ? "column"
                        : run_sets->run                         ? "run"
                                                                : "order",
                        plural(count));
    if (count > 1)
        styled_line_add(arena, &styled_line, STYLE_PLAIN, "against %s",
                        matrix->columns[matrix->reference].label);
    return styled_line;
}
