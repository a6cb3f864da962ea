#include "ui/table/grid.h"

#include "src/base/parallel.h"

enum { COUNTED_WIDTHS = 24, USUAL_PERCENT = 75, SAMPLED_ROWS = 400 };

/* What one column's cells need, over some of the rows. */
struct column_survey {
    struct grid_slot slot;
    struct cell first; /* of the whole table */
    bool differs;      /* from `first` in some row */
    size_t values_by_width[COUNTED_WIDTHS];
};

/* Whether a column of only this cell can be said once. Measured values, changes and trends always stay, and
 * so do shares, unless they are a detail such as the noise. */
static bool can_be_constant(const struct column *column, struct cell cell)
{
    const bool is_label = cell_is_string(cell) || cell.kind == CELL_COUNT || cell.kind == CELL_FLAG ||
                          (cell.kind == CELL_SHARE && column->drops_first);
    return is_label && column->title && *skip_blanks(column->title) && !column->is_always_drawn &&
           (!column->grouping || column->grouping == GROUP_BY_TEXT);
}

static void measure_cell(struct column_survey *survey, struct arena *scratch, struct cell cell)
{
    struct grid_slot *slot = &survey->slot;
    if (cell.kind || survey->first.kind != CELL_SHARE) /* a row without a value has no noise either */
        survey->differs =
            survey->differs || cell.kind != survey->first.kind || cell_compare(&cell, &survey->first);
    if (!cell.kind)
        return;
    slot->is_trend = cell.kind == CELL_TREND;
    slot->holds_values = slot->holds_values || cell.kind == CELL_VALUE;
    slot->is_right_aligned = slot->is_right_aligned || cell_is_right_aligned(cell);
    const int32_t width =
        slot->is_trend ? (int32_t)cell.integer : text_width(scratch, cell_display(scratch, cell, 0));
    slot->full_width = MAX(slot->full_width, width);
    survey->values_by_width[MIN(width, COUNTED_WIDTHS - 1)] += cell.kind == CELL_VALUE;
}

/* The rows that one thread measures. */
struct row_range {
    const struct table *table;
    size_t first, end;
    size_t stride;                 /* of the rows whose figures are measured, after the first SAMPLED_ROWS */
    struct column_survey *surveys; /* one for each column */
};

/* Whether the column is known to be drawn, and holds what has much the same width in all rows: figures, marks
 * or sparklines. */
static bool can_be_sampled(const struct column_survey *survey)
{
    const struct grid_slot *slot = &survey->slot;
    return survey->differs && slot->full_width &&
           (slot->is_right_aligned || slot->is_trend || !*slot->column->title);
}

/* Measures the range at `index` row by row, since a row's cells lie together in memory. */
static void measure_rows(void *ranges, size_t index)
{
    const struct row_range *range = (const struct row_range *)ranges + index;
    const struct table *table = range->table;
    struct arena scratch = {0};
    for (size_t row = range->first; row < range->end; row++, arena_rewind(&scratch)) {
        const bool is_sampled = row < SAMPLED_ROWS || row % range->stride == 0;
        for (size_t i = 0; i < table->column_count; i++)
            if (table->columns[i].title && (is_sampled || !can_be_sampled(&range->surveys[i])))
                measure_cell(&range->surveys[i], &scratch,
                             table_cell(&scratch, &table->columns[i], table->rows.items[row]));
    }
    arena_release(&scratch);
}

static struct column_survey *start_surveys(struct arena *arena, const struct table *table)
{
    struct column_survey *surveys = NEW(arena, struct column_survey, table->column_count);
    for (size_t i = 0; i < table->column_count; i++) {
        const struct column *column = surveys[i].slot.column = &table->columns[i];
        if (column->title && table->rows.count > 1)
            surveys[i].first = table_cell(arena, column, table->rows.items[0]);
        surveys[i].differs = !surveys[i].first.kind || !can_be_constant(column, surveys[i].first);
    }
    return surveys;
}

static void merge_survey(struct column_survey *all, const struct column_survey *part)
{
    all->slot.full_width = MAX(all->slot.full_width, part->slot.full_width);
    all->slot.is_trend = all->slot.is_trend || part->slot.is_trend;
    all->slot.is_right_aligned = all->slot.is_right_aligned || part->slot.is_right_aligned;
    all->slot.holds_values = all->slot.holds_values || part->slot.holds_values;
    all->differs = all->differs || part->differs;
    for (size_t i = 0; i < COUNTED_WIDTHS; i++)
        all->values_by_width[i] += part->values_by_width[i];
}

static struct column_survey *survey_columns(struct arena *arena, const struct table *table)
{
    const size_t rows = table->rows.count, count = table_is_shared(table) ? core_count() : 1;
    struct row_range ranges[MAX_CORES] = {0};
    for (size_t i = 0; i < count; i++)
        ranges[i] =
            (struct row_range){table, rows * i / count, rows * (i + 1) / count,
                               table->is_scrolled ? 1 + rows / SAMPLED_ROWS : 1, start_surveys(arena, table)};
    parallel_for(count, measure_rows, ranges);
    for (size_t part = 1; part < count; part++)
        for (size_t i = 0; i < table->column_count; i++)
            merge_survey(&ranges->surveys[i], &ranges[part].surveys[i]);
    return ranges->surveys;
}

/* The width that USUAL_PERCENT of the column's values fit in; its full width if it holds no values. */
static int32_t usual_width(const struct column_survey *survey)
{
    size_t total = 0, within = 0;
    for (size_t i = 0; i < COUNTED_WIDTHS; i++)
        total += survey->values_by_width[i];
    for (int32_t width = 0; total && width < COUNTED_WIDTHS - 1; width++)
        if ((within += survey->values_by_width[width]) * 100 >= total * USUAL_PERCENT)
            return width;
    return survey->slot.full_width;
}

struct grid grid_of(struct arena *arena, const struct table *table)
{
    const struct column_survey *surveys = survey_columns(arena, table);
    struct grid grid = {.arena = arena, .table = table};
    struct texts details = {0};
    for (const struct column_survey *survey = surveys; survey < surveys + table->column_count; survey++) {
        const char *title = survey->slot.column->title;
        if (!survey->slot.full_width)
            continue;
        if (!survey->differs) {
            struct texts *parts = survey->slot.column->drops_first ? &details : &grid.remark.parts;
            *PUSH(arena, parts) =
                visible(arena, arena_printf(arena, "%s: %s", title, cell_display(arena, survey->first, 0)));
            continue;
        }
        struct grid_slot *slot = PUSH(arena, &grid.slots);
        *slot = survey->slot;
        slot->title_width = text_width(arena, title);
        slot->full_width = MAX(slot->full_width, slot->title_width);
        slot->usual_width = MAX(usual_width(survey), slot->title_width);
    }
    grid.remark.essential_count = grid.remark.parts.count;
    for (size_t i = 0; i < details.count; i++)
        *PUSH(arena, &grid.remark.parts) = details.items[i];
    return grid;
}

static const char *visible_cell(struct arena *arena, const struct column *column, const void *row)
{
    return visible(arena, cell_display(arena, table_cell(arena, column, row), 0));
}

struct neighbours grid_index_names(const struct grid *grid, const struct column *column)
{
    struct texts names = {0};
    for (size_t i = 0; i < grid->table->rows.count; i++)
        *PUSH(grid->arena, &names) = visible_cell(grid->arena, column, grid->table->rows.items[i]);
    return index_neighbours(grid->arena, &names);
}

/* The cells that the widest name needs: under its heading, if it has one. */
static int32_t widest_end(const struct name_groups *groups)
{
    int32_t widest = 0;
    for (size_t i = 0; i < groups->names.count; i++) {
        const char *name = groups->names.items[i].name;
        const struct name_group *group = groups->group_of[i];
        widest = MAX(widest, (group ? GROUP_INDENT : 0) + visible_width(name + name_end(group, name).first));
    }
    return widest;
}

void grid_group_names(struct grid *grid)
{
    struct grid_slot *slot = grid->slots.items, *end = slot + grid->slots.count;
    while (slot < end && !slot->column->grouping)
        slot++;
    if (slot == end ||
        (slot->full_width <= slot->column->min_width && slot->column->grouping != GROUP_BY_TEXT))
        return;
    const struct column *column = slot->column;
    slot->names = grid_index_names(grid, column);
    grid->groups = group_names(grid->arena, slot->names, column->grouping, column->min_width);
    grid->grouped = grid->groups.count ? column : NULL;
    if (grid->grouped && column->grouping == GROUP_BY_WORDS)
        slot->full_width = MAX(widest_end(&grid->groups), column->min_width / 2);
    if (column->grouping == GROUP_BY_TEXT)
        memmove(slot, slot + 1, (--grid->slots.count - (size_t)(slot - grid->slots.items)) * sizeof *slot);
}

const struct name_group *grid_group_of(struct arena *arena, const struct grid *grid, const void *row)
{
    return grid->grouped ? group_of_name(&grid->groups, visible_cell(arena, grid->grouped, row)) : NULL;
}

struct grid_slot *grid_name_slot(const struct grid *grid)
{
    struct grid_slot *names = NULL;
    for (struct grid_slot *slot = grid->slots.items; slot < grid->slots.items + grid->slots.count; slot++)
        if (!slot->is_trend && !slot->column->drops_first &&
            slot->column->min_width > (names ? names->column->min_width : 0))
            names = slot;
    return names;
}
