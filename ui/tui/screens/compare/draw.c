#include "ui/tui/screens/compare/draw.h"

#include <math.h>
#include <string.h>

#include "ui/tui/widgets/box_plots.h"

enum { GAP = 2, MIN_COLUMN_WIDTH = 6, BASE_LABEL_WIDTH = 10, MAX_PREFIX_BYTES = 8 };
enum { NAMES_PERCENT = 30, REASON_ROWS = 2 }; /* the first is the names' guaranteed share of the width */

/* How the width is divided in one frame. */
struct column_widths {
    int32_t names;            /* the width of test and metric */
    int32_t reference, each;  /* the reference column's width and any other's, with the gap before it */
    size_t count;             /* of scrolling columns that fit */
    struct neighbours labels; /* the columns' headings, for abbreviate() */
};

size_t column_at_position(const struct comparison *comparison, size_t position)
{
    return position ? position - (position <= comparison->reference) : comparison->reference;
}

size_t position_of_column(const struct comparison *comparison, size_t column)
{
    return column == comparison->reference ? 0 : column + (column < comparison->reference);
}

/* The cell's text, kept short: a change has at most one decimal, and from +1000% is a factor: "11.0x". */
static const char *brief_text(struct arena *arena, struct cell cell)
{
    const double percent = 100 * cell.number;
    if (cell.kind != CELL_CHANGE)
        return cell_display(arena, cell, 0);
    if (percent >= 9850)
        return arena_printf(arena, "%.5gx", round(cell.number + 1));
    if (percent >= 999.5)
        return arena_printf(arena, "%.1fx", cell.number + 1);
    if (fabs(percent) < 0.05)
        return percent == 0 ? "0%" : "0.0%";
    return arena_printf(arena, "%+.*f%%", percent < 99.95 ? 1 : 0, percent);
}

static struct cell part_cell(struct arena *arena, const struct list *list, const void *row, size_t column,
                             enum compare_part part)
{
    return table_cell(arena, compare_part(&list->table, column, part), row);
}

static void widen_cells_for_row(struct arena *arena, struct compare_page *page, const struct list *list,
                                const void *row)
{
    for (size_t i = 0; i < page->comparison->column_count; i++) {
        const int32_t value =
            text_width(arena, brief_text(arena, part_cell(arena, list, row, i, PART_VALUE)));
        const int32_t change =
            text_width(arena, brief_text(arena, part_cell(arena, list, row, i, PART_CHANGE)));
        page->value_width = MAX(page->value_width, value);
        page->change_width = MAX(page->change_width, change);
    }
}

/* The column's label, without a long "parameter=", since the first line names the parameter. */
static const char *column_heading(struct arena *arena, const struct comparison *comparison, size_t column)
{
    const size_t key = comparison->parameter ? strlen(comparison->parameter) + strlen("=") : 0;
    return visible(arena, comparison->columns[column].label + (key > MAX_PREFIX_BYTES ? key : 0));
}

/* Divides the width, and fits the list's grid to the names' part. Long headings widen only if all fit. */
static struct column_widths fit_widths(struct area area, const struct compare_page *page, struct list *list)
{
    struct arena *arena = area.canvas->arena;
    const size_t others = page->comparison->column_count - 1;
    const int32_t change = page->shown == SHOWS_VALUES ? 0 : page->change_width + 1;
    const int32_t cell = page->shown == SHOWS_CHANGES ? change + 1 : page->value_width + 2 + change;
    struct texts labels = {0};
    int32_t label = MIN_COLUMN_WIDTH;
    for (size_t i = 0; i <= others; i++) {
        *PUSH(arena, &labels) = column_heading(arena, page->comparison, i);
        label = MAX(label, visible_width(labels.items[i]));
    }
    grid_fit(&list->grid, INT32_MAX);
    const int32_t min_names = MIN(list->grid.width, area.width * NAMES_PERCENT / 100);
    const int32_t share = (area.width - MIN(list->grid.width, area.width / 2)) / (int32_t)(others + 1);
    label = MIN(label, MAX(share - GAP, BASE_LABEL_WIDTH));
    struct column_widths widths = {.reference = GAP + MAX(page->value_width, label),
                                   .each = GAP + MAX(cell, label),
                                   .labels = index_neighbours(arena, &labels)};
    const int32_t room = area.width - widths.reference - 1; /* the last cell is for the arrow of a sort */
    widths.count = MIN((size_t)MAX((room - min_names) / widths.each, 1), others);
    grid_fit(&list->grid, MAX(room - (int32_t)widths.count * widths.each, 1));
    widths.names = list->grid.width;
    return widths;
}

static void scroll_to_chosen(struct compare_page *page, size_t in_sight)
{
    const size_t position = position_of_column(page->comparison, page->chosen),
                 end = page->comparison->column_count;
    if (position)
        page->first = MAX(MIN(page->first, position), position + 1 - MIN(in_sight, position));
    page->first = MAX(MIN(page->first, end - in_sight), 1);
}

/* The area of the `index`th column in sight, where 0 is the reference. */
static struct area column_area(struct area area, const struct column_widths *widths, size_t index)
{
    const int32_t x = index ? widths->reference + (int32_t)(index - 1) * widths->each : 0;
    return area_part(area, widths->names + x + GAP, 0, (index ? widths->each : widths->reference) - GAP,
                     area.height);
}

static void draw_right_aligned(struct area area, int32_t end, int32_t y, struct cell cell)
{
    draw_text_before(area, end, y, cell.style, brief_text(area.canvas->arena, cell));
}

static void draw_cell(struct area area, int32_t y, const struct compare_page *page, const struct list *list,
                      const struct comparison_row *row, size_t column)
{
    struct arena *arena = area.canvas->arena;
    const bool is_reference = column == page->comparison->reference;
    int32_t end = area.width;
    if (!is_reference && (page->shown != SHOWS_VALUES || !row->series))
        draw_right_aligned(area, end, y, part_cell(arena, list, row, column, PART_CHANGE));
    if (!is_reference) {
        end -= page->shown == SHOWS_VALUES ? 0 : page->change_width + 1;
        draw_right_aligned(area, end, y, part_cell(arena, list, row, column, PART_SIGN));
        end -= 2;
    }
    if (is_reference || page->shown != SHOWS_CHANGES)
        draw_right_aligned(area, end, y, part_cell(arena, list, row, column, PART_VALUE));
}

static void draw_label_and_arrow(struct area area, struct area cells, const struct compare_page *page,
                                 const struct column_widths *widths, const struct list *list, size_t column)
{
    struct arena *arena = area.canvas->arena;
    const char *label = column_heading(arena, page->comparison, column);
    const struct column *sorted =
        list->sorting.column ? table_column(&list->table, list->sorting.column) : NULL;
    draw_text_before(cells, cells.width, 0, STYLE_BOLD | (column == page->chosen ? STYLE_UNDERLINED : 0),
                     abbreviate(arena, &widths->labels, label, cells.width));
    for (enum compare_part part = 0; part < PART_COUNT; part++)
        if (sorted == compare_part(&list->table, column, part))
            draw_text(area, cells.x - area.x + cells.width, 0, STYLE_BOLD,
                      list->sorting.descending ? "↓" : "↑");
}

static const struct geomean_row *geomean_of_metric(const struct compare_page *page,
                                                   const struct comparison_row *row)
{
    const struct geomean_row *geomean = page->geomeans.items;
    while (!text_equal(geomean->metric->name, row->series->metric->name))
        geomean++;
    return geomean;
}

static const char *hidden_columns_text(struct arena *arena, const struct compare_page *page, size_t count)
{
    const size_t left = page->first - 1, right = page->comparison->column_count - page->first - count;
    return arena_printf(arena, "%s%s%s", left ? arena_printf(arena, "‹%zu", left) : "",
                        left && right ? " " : "", right ? arena_printf(arena, "%zu›", right) : "");
}

const char *draw_compare_page(struct area area, struct compare_page *page, struct list *list)
{
    struct arena *arena = area.canvas->arena;
    const struct geomean_row *geomean = geomean_of_metric(page, list_cursor_row(list));
    const size_t end = list_scroll(list, area_part(area, 0, 0, area.width, area.height - 1));
    const int32_t foot = 1 + (int32_t)(end - list->first);
    widen_cells_for_row(arena, page, list, geomean);
    for (size_t i = list->first; i < end; i++)
        widen_cells_for_row(arena, page, list, list->table.rows.items[i]);
    const struct column_widths widths = fit_widths(area, page, list);
    scroll_to_chosen(page, widths.count);

    list_draw(list, area_part(area, 0, 0, widths.names, area.height - 1));
    const struct area names = area_part(area, 0, 0, widths.names + widths.reference, area.height);
    draw_text(names, draw_text(names, 0, foot, STYLE_BOLD, "geomean "), foot, STYLE_PLAIN,
              geomean->metric->title);
    for (size_t index = 0; index <= widths.count; index++) {
        const size_t column = column_at_position(page->comparison, index ? page->first + index - 1 : 0);
        const struct area cells = column_area(area, &widths, index);
        draw_label_and_arrow(area, cells, page, &widths, list, column);
        for (size_t i = list->first; i < end; i++)
            draw_cell(cells, 1 + (int32_t)(i - list->first), page, list, list->table.rows.items[i], column);
        draw_cell(cells, foot, page, list, &geomean->row, column);
        if (column == page->chosen)
            area_restyle(cells, 0, cells.width, 1 + (int32_t)(list->cursor - list->first), STYLE_REVERSED);
    }
    return hidden_columns_text(arena, page, widths.count);
}

static struct box_plots box_plots_of_cell(struct arena *arena, const struct comparison_row *row,
                                          size_t column)
{
    const struct comparison *comparison = row->comparison;
    struct box_plots boxes = {.metric = row->series->metric};
    boxes.items[boxes.count++] = spread_of(arena, "ref.", row->series->sides[comparison->reference]);
    if (column != comparison->reference)
        boxes.items[boxes.count++] = spread_of(arena, "this", row->series->sides[column]);
    return boxes;
}

static const char *verdict_explanation(struct arena *arena, const struct comparison_row *row, size_t column)
{
    const struct comparison *comparison = row->comparison;
    const struct judgement *judgement = row_judgement(row, column);
    const char *label = comparison->columns[column].label;
    if (column == comparison->reference)
        return arena_printf(arena, "%s is the reference. l chooses another column, and r makes it so.",
                            label);
    if (!comparison->columns[column].is_judged)
        return arena_printf(arena, "%s is not judged yet.", label);
    if (!judgement->why || judgement->verdict == VERDICT_ABSENT ||
        (comparison->parameter && !row->series->sides[column]))
        return arena_printf(arena, "%s does not have it.", label);
    const char *change = cell_display(arena, change_cell(judgement->change), 0);
    return arena_printf(arena, "%s: %s%s%s. %s", label, verdict_names[judgement->verdict], *change ? " " : "",
                        change, judgement->why);
}

void draw_compare_pane(struct area area, const struct compare_page *page, const struct comparison_row *row)
{
    struct arena *arena = area.canvas->arena;
    draw_heading(area, 0, arena_printf(arena, "%s · %s", row->series->test, row->series->metric->title));
    draw_wrapped(area, 1, REASON_ROWS, STYLE_PLAIN, verdict_explanation(arena, row, page->chosen));
    if (area.height > 1 + REASON_ROWS) {
        const struct box_plots boxes = box_plots_of_cell(arena, row, page->chosen);
        draw_box_plots(area, 1 + REASON_ROWS, &boxes, 0, false);
    }
}
