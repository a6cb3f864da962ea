#include "ui/views/compare/columns.h"

#include <string.h>

#include "src/base/intern.h"
#include "ui/table/grid.h"
#include "ui/views/catalog/series.h"
#include "ui/views/history/commits.h"
#include "ui/views/rows.h"
#include "ui/views/verdict_cells.h"

static const struct comparison_row *row_at(struct cell_context at)
{
    return at.row;
}

struct cell read_row_test(struct cell_context at)
{
    return row_at(at)->series ? text_cell(row_at(at)->series->test)
                              : styled_cell(text_cell("geomean"), STYLE_BOLD);
}

struct cell read_row_metric(struct cell_context at)
{
    const struct comparison_row *row = at.row;
    return metric_cell(row->series ? row->series->metric : ((const struct geomean_row *)at.row)->metric,
                       (enum metric_attribute)at.variant);
}

uint32_t comparison_row_tier(const void *row)
{
    const struct judgement *worst = ((const struct comparison_row *)row)->worst;
    return worst ? worst->verdict : VERDICT_COUNT;
}

/* A value with the same digits in all of the row's columns. */
static struct cell row_value_cell(const struct comparison_row *row, double value, const char *unit)
{
    return row->worst ? compared_value_cell(value, unit, row->worst->noise, row->worst->change)
                      : value_cell(value, unit);
}

const char *brief_column_label(struct arena *arena, const struct comparison *comparison, size_t column)
{
    const char *label = comparison->columns[column].label;
    const struct run_set run_set = comparison->series_table.run_sets[comparison->parameter ? 0 : column];
    const char *order = run_set_label(arena, run_set);
    if (comparison->parameter || !ends_with(label, order))
        return label;
    return arena_printf(arena, "%.*s%s", (int)(strlen(label) - strlen(order)), label,
                        short_label(arena, run_set));
}

static struct cell read_column_label(struct cell_context at)
{
    return text_cell(row_at(at)->comparison->columns[at.variant].label);
}

static struct cell read_value_or_status(struct cell_context at)
{
    const struct comparison_row *row = at.row;
    const struct measurement *side = row->series ? row->series->sides[at.variant] : NULL;
    if (side && (side->status == STATUS_FAIL || side->status == STATUS_SKIP))
        return styled_cell(text_cell(status_names[side->status]),
                           side->status == STATUS_FAIL ? STYLE_BAD : STYLE_FAINT);
    return side ? row_value_cell(row, row_judgement(row, at.variant)->current, side->metric->unit)
                : (struct cell){0};
}

/* The cell's verdict; VERDICT_ABSENT where there is nothing to say. Few tests have every value of a
 * parameter, so a gap under a parameter counts as neither added nor removed. */
static enum verdict verdict_at(struct cell_context at)
{
    const struct comparison_row *row = at.row;
    const struct judgement *judgement = row->series ? row_judgement(row, at.variant) : NULL;
    if (!judgement || !judgement->why)
        return VERDICT_ABSENT;
    const bool is_gap = judgement->verdict == VERDICT_ADDED || judgement->verdict == VERDICT_REMOVED;
    return is_gap && row->comparison->parameter ? VERDICT_ABSENT : judgement->verdict;
}

/* The verdict's sign, or a dot until the column is judged; "none" if unchanged or without a verdict. */
static struct cell read_sign(struct cell_context at)
{
    const enum verdict verdict = verdict_at(at);
    if (row_at(at)->series && !row_at(at)->comparison->columns[at.variant].is_judged)
        return styled_cell(text_cell("·"), STYLE_FAINT);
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
        return styled_cell(change_cell(((const struct geomean_row *)at.row)->changes[at.variant]),
                           STYLE_BOLD);
    return styled_cell(noisy_change_cell(row_judgement(row, at.variant)),
                       verdict < VERDICT_UNCHANGED ? verdict_looks[verdict].style : STYLE_FAINT);
}

static const struct column name_columns[] = {
    {"test", "Test", read_row_test, TEST_NAME_LAYOUT},
    {"metric", .read = read_row_metric, .variant = METRIC_NAME},
    {"metric_title", "Metric", read_row_metric, METRIC_TITLE, .is_display_only = true, .min_width = 6},
    {"unit", .read = read_row_metric, .variant = METRIC_UNIT},
};

/* In a table, each name gets the compared column's number from 1, and each variant is that column's index. */
static const struct column part_columns[PART_COUNT] = {
    [PART_LABEL] = {"column", .read = read_column_label},
    [PART_VALUE] = {"value", .read = read_value_or_status},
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
        const char *label = has_titles ? brief_column_label(arena, comparison, i / PART_COUNT) : NULL;
        struct column *column = &columns[COUNT_OF(name_columns) + i];
        *column = part_columns[i % PART_COUNT];
        column->name = arena_printf(arena, "%s_%zu", column->name, i / PART_COUNT + 1);
        column->title = !has_titles ? NULL : i % PART_COUNT == PART_VALUE ? label : column->title;
        column->variant = i / PART_COUNT;
    }
    return (struct table){
        .columns = columns, .column_count = count, .identify = identify, .tier = comparison_row_tier};
}

const struct column *compare_part(const struct table *table, size_t column, enum compare_part part)
{
    return &table->columns[COUNT_OF(name_columns) + PART_COUNT * column + part];
}

struct sorting compare_sorting(const struct table *table, const struct comparison *comparison,
                               struct sorting sorting)
{
    for (size_t i = 0; sorting.column && !table_column(table, sorting.column) && i < comparison->column_count;
         i++)
        if (strcasecmp(comparison->columns[i].label, sorting.column) == 0)
            sorting.column = compare_part(table, i, PART_VALUE)->name;
    return sorting;
}

struct table compare_slice(struct arena *arena, const struct table *table, size_t first, size_t end)
{
    struct table slice = *table;
    slice.column_count = COUNT_OF(name_columns) + PART_COUNT * (end - first);
    struct column *columns =
        memcpy(NEW(arena, struct column, slice.column_count), name_columns, sizeof name_columns);
    memcpy(columns + COUNT_OF(name_columns), compare_part(table, first, 0),
           PART_COUNT * (end - first) * sizeof *columns);
    slice.columns = columns;
    return slice;
}

/* The width in cells of the table's rows with only these columns, fitted into `max_width`. */
static int32_t fitted_width(struct table table, const struct column *columns, size_t count, int32_t max_width)
{
    struct arena scratch = {0};
    table.columns = columns;
    table.column_count = count;
    struct grid grid = grid_of(&scratch, &table);
    grid_group_names(&grid);
    grid_fit(&grid, max_width);
    arena_release(&scratch);
    return grid.width;
}

/* The width in cells of all parts of a compared column, and of the gap before them. */
static int32_t compared_column_width(const struct table *table, size_t column)
{
    return 2 + fitted_width(*table, compare_part(table, column, 0), PART_COUNT, INT32_MAX);
}

size_t compare_slice_end(const struct table *table, const struct comparison *comparison, size_t first,
                         int32_t width)
{
    width -= fitted_width(*table, name_columns, COUNT_OF(name_columns), width * 2 / 5) +
             compared_column_width(table, first);
    size_t end = first + 1;
    while (end < comparison->column_count && (width -= compared_column_width(table, end)) >= 0)
        end++;
    return end;
}

void compare_add_rows(struct arena *arena, struct table *table, const struct comparison *comparison,
                      const struct selection *selection, bool with_folded)
{
    for (size_t i = 0; i < comparison->rows.count; i++) {
        const struct comparison_row *row = &comparison->rows.items[i];
        if ((with_folded || !row_is_hidden(row, selection)) &&
            selection_matches(selection, row->series->test, row->series->metric))
            *PUSH(arena, &table->rows) = row;
    }
}

struct geomean_rows compare_geomeans(struct arena *arena, const struct table *table,
                                     const struct comparison *comparison)
{
    return geomeans_by_metric(arena, comparison, table->rows.items, table->rows.count);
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
    struct styled_line line = {0};
    const bool is_mixed = run_sets[count - 1].order->machine != machine;
    const char *noun = is_mixed || machine->has_columns ? "column" : run_sets->run ? "run" : "order";
    styled_line_add(arena, &line, STYLE_BOLD, "%s", is_mixed ? "Several machines" : machine->name);
    if (comparison->parameter)
        styled_line_add(arena, &line, STYLE_PLAIN, "%s by %s", short_label(arena, *run_sets),
                        comparison->parameter);
    else
        styled_line_add(arena, &line, STYLE_PLAIN, "%zu %s%s", count, noun, plural(count));
    if (count > 1)
        styled_line_add(arena, &line, STYLE_PLAIN, "against %s",
                        brief_column_label(arena, comparison, comparison->reference));
    return line;
}

enum { ALPHABET_SIZE = 26 };

/* The judgement in a report's lettered column; NULL for the reference column itself, and where neither the
 * reference nor this column has the series. */
static const struct judgement *lettered_judgement(struct cell_context at)
{
    const struct judgement *judgement = row_judgement(at.row, at.variant);
    return judgement && judgement->verdict != VERDICT_ABSENT ? judgement : NULL;
}

static struct cell read_lettered_value(struct cell_context at)
{
    const struct measurement *side = row_at(at)->series->sides[at.variant];
    const struct judgement *judgement = lettered_judgement(at);
    return side ? row_value_cell(at.row, judgement ? judgement->current : row_at(at)->worst->reference,
                                 side->metric->unit)
                : (struct cell){0};
}

static struct cell read_lettered_sign(struct cell_context at)
{
    return verdict_cell(lettered_judgement(at) ? lettered_judgement(at)->verdict : VERDICT_UNCHANGED, true);
}

static struct cell read_lettered_change(struct cell_context at)
{
    return judged_change_cell(lettered_judgement(at));
}

/* "A" to "Z", and then "#27" and so on. */
static const char *column_letter(struct arena *arena, size_t index)
{
    return index < ALPHABET_SIZE ? arena_printf(arena, "%c", 'A' + (int)index)
                                 : arena_printf(arena, "#%zu", index + 1);
}

/* A narrow screen drops the values, from the right, before any change. */
void compare_add_lettered_columns(struct arena *arena, struct columns *list, const struct comparison *report)
{
    for (size_t i = ROLE_COUNT; i < report->column_count; i++) {
        const char *letter = column_letter(arena, i - ROLE_COUNT);
        const char *change = arena_printf(
            arena, "%s vs %s", letter, column_letter(arena, run_set_point_index(report->run_sets[PREVIOUS])));
        const uint8_t drop_order = (uint8_t)(2 + MIN(i - ROLE_COUNT, ALPHABET_SIZE));
        *PUSH(arena, list) = (struct column){
            letter, letter, read_lettered_value, i, .is_display_only = true, .drop_order = drop_order};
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
        styled_line_add(arena, &line, STYLE_PLAIN, "%s: %s", column_letter(arena, i - ROLE_COUNT),
                        brief_column_label(arena, report, i));
    return line;
}
