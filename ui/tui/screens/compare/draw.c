#include "ui/tui/screens/compare/draw.h"

#include <string.h>

#include "src/base/date.h"
#include "ui/tui/widgets/box_plots.h"
#include "ui/tui/widgets/pane.h"
#include "ui/views/report/columns.h"

enum { GAP = 2, MIN_COLUMN_WIDTH = 6, BASE_LABEL_WIDTH = 10, MAX_PREFIX_BYTES = 8 };
enum { WANTED_COLUMNS = 5, BOX_ROWS = 2 };

/* The share of the width that names get, and what they keep while fewer than WANTED_COLUMNS fit. */
enum { NAMES_PERCENT = 40, MIN_NAMES_PERCENT = 25 };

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
            text_width(arena, cell_display(arena, part_cell(arena, list, row, i, PART_VALUE), 0));
        const int32_t change =
            text_width(arena, cell_display(arena, part_cell(arena, list, row, i, PART_CHANGE), 0));
        page->value_width = MAX(page->value_width, value);
        page->change_width = MAX(page->change_width, change);
    }
}

/* The column's label without a long "parameter=", since the first line names the parameter. */
static const char *column_heading(struct arena *arena, const struct comparison *comparison, size_t column)
{
    const size_t key = comparison->parameter ? strlen(comparison->parameter) + strlen("=") : 0;
    return visible(arena, brief_column_label(arena, comparison, column) + (key > MAX_PREFIX_BYTES ? key : 0));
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
    const int32_t squeezed = (room - MIN(min_names, area.width * MIN_NAMES_PERCENT / 100)) / widths.each;
    const int32_t count = MAX((room - min_names) / widths.each,
                              page->shown == SHOWS_BOTH ? 1 : MIN(squeezed, WANTED_COLUMNS - 1));
    widths.count = MIN((size_t)MAX(count, 1), others);
    grid_fit(&list->grid, MAX(room - (int32_t)widths.count * widths.each, 1));
    widths.names = list->grid.width;
    return widths;
}

/* As fit_widths(). Unless the user has chosen what cells show, they show values only if all columns fit. */
static struct column_widths fit_widths_and_parts(struct area area, struct compare_page *page,
                                                 struct list *list)
{
    page->shown = page->is_shown_chosen ? page->shown : SHOWS_BOTH;
    const struct column_widths widths = fit_widths(area, page, list);
    if (page->is_shown_chosen || widths.count + 1 >= page->comparison->column_count)
        return widths;
    page->shown = SHOWS_CHANGES;
    return fit_widths(area, page, list);
}

static void scroll_to_chosen(struct compare_page *page, size_t in_sight)
{
    const size_t position = position_of_column(page->comparison, page->chosen),
                 end = page->comparison->column_count;
    if (position)
        page->first = MAX(MIN(page->first, position), position + 1 - MIN(in_sight, position));
    page->first = MAX(MIN(page->first, end - in_sight), 1);
    page->count = in_sight;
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
    draw_text_before(area, end, y, cell.style, cell_display(area.canvas->arena, cell, 0));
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

/* How many of the rows are failed, regressed or likely in any column from position `first` to before `end`.
 */
static size_t count_worse_rows(const struct compare_page *page, const struct list *list, size_t first,
                               size_t end)
{
    size_t count = 0;
    for (size_t i = 0; i < list->table.rows.count; i++) {
        const struct comparison_row *row = list->table.rows.items[i];
        bool is_worse = false;
        for (size_t position = first;
             !is_worse && position < end && comparison_row_tier(row) <= VERDICT_LIKELY; position++) {
            const size_t column = column_at_position(page->comparison, position);
            is_worse = page->comparison->columns[column].is_judged &&
                       row_judgement(row, column)->verdict <= VERDICT_LIKELY;
        }
        count += is_worse;
    }
    return count;
}

const char *hidden_columns_text(struct arena *arena, const struct compare_page *page, const struct list *list,
                                int32_t side)
{
    const size_t first = side < 0 ? 1 : page->first + page->count,
                 end = side < 0 ? page->first : page->comparison->column_count;
    if (first >= end)
        return NULL;
    const size_t worse = count_worse_rows(page, list, first, end);
    return arena_printf(arena, "%s%zu more column%s%s%s", side < 0 ? "‹ " : "", end - first,
                        plural(end - first),
                        worse ? arena_printf(arena, ", %zu row%s worse there", worse, plural(worse)) : "",
                        side < 0 ? "" : " ›");
}

/* Draws one compared column's cells, for the `count` lines in sight. */
static void draw_column_cells(struct area cells, const struct compare_page *page, const struct list *list,
                              size_t column, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct grid_line line = list_line_in_sight(list, i);
        if (line.kind != LINE_HEADING)
            draw_cell(cells, 1 + (int32_t)i, page, list, list->table.rows.items[line.shown_row], column);
        if (column == page->chosen && list_is_cursor_on(list, line))
            area_restyle(cells, 0, cells.width, 1 + (int32_t)i, STYLE_REVERSED);
    }
}

void draw_compare_page(struct area area, struct compare_page *page, struct list *list)
{
    struct arena *arena = area.canvas->arena;
    const struct geomean_row *geomean = geomean_of_metric(page, list_cursor_row(list));
    const struct area above_foot = area_part(area, 0, 0, area.width, area.height - 1);
    const size_t count = list_scroll(list, above_foot);
    const int32_t foot = 1 + (int32_t)count;
    widen_cells_for_row(arena, page, list, geomean);
    for (size_t i = 0; i < count; i++)
        widen_cells_for_row(arena, page, list, list->table.rows.items[list_line_in_sight(list, i).shown_row]);
    const struct column_widths widths = fit_widths_and_parts(area, page, list);
    scroll_to_chosen(page, widths.count);

    list_draw_fitted(list, above_foot);
    const struct area names = area_part(area, 0, 0, widths.names + widths.reference, area.height);
    draw_text(names, draw_text(names, 0, foot, STYLE_BOLD, "geomean "), foot, STYLE_PLAIN,
              geomean->metric->title);
    for (size_t index = 0; index <= widths.count; index++) {
        const size_t column = column_at_position(page->comparison, index ? page->first + index - 1 : 0);
        const struct area cells = column_area(area, &widths, index);
        draw_label_and_arrow(area, cells, page, &widths, list, column);
        draw_column_cells(cells, page, list, column, count);
        draw_cell(cells, foot, page, list, &geomean->row, column);
    }
}

static struct box_plots box_plots_of_cell(struct arena *arena, const struct comparison_row *row,
                                          size_t column)
{
    const struct comparison *comparison = row->comparison;
    struct box_plots boxes = {.metric = row->series->metric};
    box_plots_add(&boxes, PREVIOUS, spread_of(arena, "ref.", row->series->sides[comparison->reference]));
    if (column != comparison->reference)
        box_plots_add(&boxes, CURRENT, spread_of(arena, "this", row->series->sides[column]));
    return boxes;
}

/* Why the column has no verdict for the row; NULL if it has one. */
static const char *missing_verdict_text(const struct comparison_row *row, size_t column)
{
    const struct comparison *comparison = row->comparison;
    const struct judgement *judgement = row_judgement(row, column);
    if (column == comparison->reference)
        return "is the reference. l chooses another column, and r makes it so.";
    if (!comparison->columns[column].is_judged)
        return "is not judged yet.";
    if (!judgement->why || judgement->verdict == VERDICT_ABSENT ||
        (comparison->parameter && !row->series->sides[column]))
        return "does not have it.";
    return NULL;
}

/* " (2 Aug 2025)" for a column that is a dated order of a history; else "". */
static const char *day_suffix(struct arena *arena, const struct comparison *comparison, size_t column)
{
    const struct order *order = comparison->parameter ? NULL : comparison->run_sets[column].order;
    return order && order_date(order) != NO_TIME && !order->machine->has_columns
               ? arena_printf(arena, " (%s)", date_day(order_date(order), true).text)
               : "";
}

/* Draws "r41: 12.3 ms, regressed." and the reason, or else why there is no verdict. Returns the rows used. */
static int32_t draw_cell_verdict(struct area area, const struct list *list, const struct comparison_row *row,
                                 size_t column)
{
    struct arena *arena = area.canvas->arena;
    const struct judgement *judgement = row_judgement(row, column);
    const char *label = brief_column_label(arena, row->comparison, column),
               *missing = missing_verdict_text(row, column);
    if (missing)
        return draw_verdict_and_reason(area, label, VERDICT_UNCHANGED, missing);
    const char *value = cell_display(arena, part_cell(arena, list, row, column, PART_VALUE), 0);
    const char *lead = arena_printf(arena, "%s%s: %s%s%s.", label, day_suffix(arena, row->comparison, column),
                                    value, *value ? ", " : "", verdict_names[judgement->verdict]);
    return draw_verdict_and_reason(area, lead, judgement->verdict, reason_with_figures(arena, judgement));
}

void draw_compare_pane(struct area area, const struct compare_page *page, const struct list *list)
{
    const struct comparison_row *row = list_cursor_row(list);
    int32_t y = draw_name_heading(area, row->series->test, row->series->metric->title);
    y += draw_cell_verdict(area_part(area, 0, y, area.width, area.height - y), list, row, page->chosen);
    if (area.height - y > BOX_ROWS) {
        const struct box_plots boxes = box_plots_of_cell(area.canvas->arena, row, page->chosen);
        draw_box_plots(area, y, &boxes, 0, false);
    }
}
