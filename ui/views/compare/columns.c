#include "ui/views/compare/columns.h"

#include <math.h>
#include <string.h>

#include "src/base/intern.h"
#include "ui/table/grid.h"
#include "ui/views/catalog/series.h"
#include "ui/views/verdict_cells.h"

static const struct comparison_row *row_at(struct cell_context at)
{
    return at.row;
}

/* For a row without a series. */
static const struct geomean_row *geomean_at(struct cell_context at)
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
    const struct comparison_row *row = at.row;
    return trait_cell(row->series ? row->series->metric : geomean_at(at)->metric, (enum trait)at.variant);
}

static struct cell read_label(struct cell_context at)
{
    return text_cell(row_at(at)->comparison->columns[at.variant].label);
}

static struct cell read_value(struct cell_context at)
{
    const struct comparison_row *row = at.row;
    const struct measurement *side = row->series ? row->series->sides[at.variant] : NULL;
    if (side && (side->status == STATUS_FAIL || side->status == STATUS_SKIP))
        return styled(text_cell(status_names[side->status]),
                      side->status == STATUS_FAIL ? STYLE_BAD : STYLE_FAINT);
    return side ? value_cell(row_judgement(row, at.variant)->current, side->metric->unit) : (struct cell){0};
}

/* VERDICT_ABSENT where there is nothing to say. Few sweeps have every value for every test, so a gap
 * under a parameter is none of added and removed. */
static enum verdict verdict_at(struct cell_context at)
{
    const struct comparison_row *row = at.row;
    const struct judgement *judgement = row->series ? row_judgement(row, at.variant) : NULL;
    if (!judgement || !judgement->why)
        return VERDICT_ABSENT;
    const bool is_gap = judgement->verdict == VERDICT_ADDED || judgement->verdict == VERDICT_REMOVED;
    return is_gap && row->comparison->parameter ? VERDICT_ABSENT : judgement->verdict;
}

static struct cell read_sign(struct cell_context at)
{
    const enum verdict verdict = verdict_at(at);
    if (row_at(at)->series && !row_at(at)->comparison->columns[at.variant].is_judged)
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
    const struct comparison_row *row = at.row;
    const enum verdict verdict = verdict_at(at);
    if (!row->series)
        return styled(change_cell(geomean_at(at)->changes[at.variant]), STYLE_BOLD);
    return styled(change_cell(row_judgement(row, at.variant)->change),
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
    const struct series *series = ((const struct comparison_row *)row)->series;
    const uint64_t test = hash_bytes(0, series->test, strlen(series->test) + 1);
    return hash_bytes(test, series->metric->name, strlen(series->metric->name));
}

struct table compare_table(struct arena *arena, const struct comparison *comparison, bool has_titles)
{
    const size_t count = COUNT_OF(name_columns) + PART_COUNT * comparison->column_count;
    struct column *columns = memcpy(NEW(arena, struct column, count), name_columns, sizeof name_columns);
    for (size_t i = 0; i < PART_COUNT * comparison->column_count; i++) {
        const char *label = comparison->columns[i / PART_COUNT].label;
        struct column *column = &columns[COUNT_OF(name_columns) + i];
        *column = part_columns[i % PART_COUNT];
        column->name = arena_printf(arena, "%s_%zu", column->name, i / PART_COUNT + 1);
        column->title = !has_titles ? NULL : i % PART_COUNT == PART_VALUE ? label : column->title;
        column->variant = i / PART_COUNT;
    }
    return (struct table){.columns = columns, .column_count = count, .identify = identify};
}

const struct column *compare_part(const struct table *table, size_t column, enum compare_part part)
{
    return &table->columns[COUNT_OF(name_columns) + PART_COUNT * column + part];
}

void compare_hide_metric(struct arena *arena, struct table *table)
{
    struct column *columns = table_own_columns(arena, table);
    columns[table_column(table, "metric_title") - columns].title = NULL;
}

struct table compare_band(struct arena *arena, const struct table *table, size_t first, size_t end)
{
    struct table band = *table;
    band.column_count = COUNT_OF(name_columns) + PART_COUNT * (end - first);
    struct column *columns =
        memcpy(NEW(arena, struct column, band.column_count), name_columns, sizeof name_columns);
    memcpy(columns + COUNT_OF(name_columns), compare_part(table, first, 0),
           PART_COUNT * (end - first) * sizeof *columns);
    band.columns = columns;
    return band;
}

/* With the gap before it. */
static int32_t column_width(const struct table *table, size_t column)
{
    struct arena scratch = {0};
    struct table parts = *table;
    parts.columns = compare_part(table, column, 0);
    parts.column_count = PART_COUNT;
    struct grid grid = grid_of(&scratch, &parts);
    grid_fit(&grid, INT32_MAX);
    arena_release(&scratch);
    return grid.width + 2;
}

size_t compare_band_end(const struct table *table, const struct comparison *comparison, size_t first,
                        int32_t width)
{
    struct arena scratch = {0};
    const struct table names = compare_band(&scratch, table, first, first);
    struct grid grid = grid_of(&scratch, &names);
    grid_fit(&grid, width * 2 / 5);
    arena_release(&scratch);
    size_t end = first + 1;
    for (int32_t room = width - grid.width - column_width(table, first); end < comparison->column_count;
         end++) {
        room -= column_width(table, end);
        if (room < 0)
            break;
    }
    return end;
}

void compare_add_rows(struct arena *arena, struct table *table, const struct comparison *comparison,
                      const struct selection *selection, bool with_folded)
{
    for (size_t i = 0; i < comparison->rows.count; i++) {
        const struct comparison_row *row = &comparison->rows.items[i];
        if ((with_folded || !selection_folds(selection, row->series->metric)) &&
            selection_holds(selection, row->series->test, row->series->metric))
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

struct geomean_rows compare_geomeans(struct arena *arena, const struct table *table,
                                     const struct comparison *comparison)
{
    struct tally *tallies = NEW(arena, struct tally, comparison->column_count);
    struct interner metrics = {0};
    struct geomean_rows rows = {0};
    for (size_t i = 0; i < table->rows.count; i++) {
        const struct comparison_row *row = table->rows.items[i];
        if (intern(arena, &metrics, row->series->metric->name) == rows.count)
            *PUSH(arena, &rows) =
                (struct geomean_row){.row.comparison = comparison, .metric = row->series->metric};
        for (size_t column = 0; !row->series->metric->is_muted && column < comparison->column_count; column++)
            tally_add(arena, &tallies[column], row->series->metric, row_judgement(row, column));
    }
    for (size_t i = 0; i < rows.count; i++) {
        double *means = NEW(arena, double, comparison->column_count);
        for (size_t column = 0; column < comparison->column_count; column++)
            means[column] = mean_change(&tallies[column], rows.items[i].metric);
        rows.items[i].changes = means;
    }
    return rows;
}

void compare_add_geomeans(struct arena *arena, struct table *table, const struct comparison *comparison)
{
    const struct geomean_rows geomeans = compare_geomeans(arena, table, comparison);
    for (size_t i = 0; i < geomeans.count; i++)
        *PUSH(arena, &table->rows) = &geomeans.items[i];
}

struct styled_line compare_caption(struct arena *arena, const struct comparison *comparison)
{
    const struct run_set *run_sets = comparison->series_table.run_sets;
    const struct machine *machine = run_sets->order->machine;
    const size_t count = comparison->column_count;
    struct styled_line styled_line = {0};
    const bool is_mixed = run_sets[count - 1].order->machine != machine;
    styled_line_add(arena, &styled_line, STYLE_BOLD, "%s", is_mixed ? "Several machines" : machine->name);
    if (comparison->parameter)
        styled_line_add(arena, &styled_line, STYLE_PLAIN, "%s by %s", run_set_label(arena, *run_sets),
                        comparison->parameter);
    else
        styled_line_add(arena, &styled_line, STYLE_PLAIN, "%zu %s%s", count,
                        is_mixed || machine->has_columns ? "column"
                        : run_sets->run                  ? "run"
                                                         : "order",
                        plural(count));
    if (count > 1)
        styled_line_add(arena, &styled_line, STYLE_PLAIN, "against %s",
                        comparison->columns[comparison->reference].label);
    return styled_line;
}

enum { LETTERS = 26 };

/* In a report: NULL for the reference itself, and where neither it nor the column has the series. */
static const struct judgement *lettered_judgement(struct cell_context at)
{
    const struct judgement *judgement = row_judgement(at.row, at.variant);
    return judgement && judgement->verdict != VERDICT_ABSENT ? judgement : NULL;
}

static struct cell read_lettered_value(struct cell_context at)
{
    const struct measurement *side = row_at(at)->series->sides[at.variant];
    const struct judgement *judgement = lettered_judgement(at);
    return side
               ? value_cell(judgement ? judgement->current : row_at(at)->worst->reference, side->metric->unit)
               : (struct cell){0};
}

static struct cell read_lettered_sign(struct cell_context at)
{
    return verdict_cell(lettered_judgement(at) ? lettered_judgement(at)->verdict : VERDICT_UNCHANGED, true);
}

static struct cell read_lettered_change(struct cell_context at)
{
    return judged_change(lettered_judgement(at));
}

static const char *letter_of(struct arena *arena, size_t index)
{
    return index < LETTERS ? arena_printf(arena, "%c", 'A' + (int)index)
                           : arena_printf(arena, "#%zu", index + 1);
}

/* A narrow screen drops the values, from the right, before any change. */
void compare_add_lettered_columns(struct arena *arena, struct columns *list, const struct comparison *report)
{
    for (size_t i = ROLE_COUNT; i < report->column_count; i++) {
        const char *letter = letter_of(arena, i - ROLE_COUNT);
        const char *change = arena_printf(arena, "%s vs %s", letter,
                                          letter_of(arena, run_set_point(report->run_sets[PREVIOUS])));
        *PUSH(arena, list) = (struct column){letter,
                                             letter,
                                             read_lettered_value,
                                             i,
                                             .is_display_only = true,
                                             .drop_order = (uint8_t)(2 + MIN(i - ROLE_COUNT, LETTERS))};
        if (!report->columns[i].pair.judgements)
            continue;
        *PUSH(arena, list) = (struct column){arena_printf(arena, "%s verdict", letter), "",
                                             read_lettered_sign, i, .is_display_only = true};
        *PUSH(arena, list) =
            (struct column){change, change, read_lettered_change, i, .is_display_only = true};
    }
}

struct styled_line compare_legend(struct arena *arena, const struct comparison *report)
{
    struct styled_line line = {0};
    for (size_t i = ROLE_COUNT; i < report->column_count; i++)
        styled_line_add(arena, &line, STYLE_PLAIN, "%s: %s", letter_of(arena, i - ROLE_COUNT),
                        report->columns[i].label);
    return line;
}
