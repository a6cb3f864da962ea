#include "ui/tui/screens/test/details.h"

#include "ui/table/outline.h"

enum { MAX_DIFFERENCE_ROWS = 3 };

struct styled_line parameter_line(struct arena *arena, const struct parameters *parameters)
{
    struct styled_line line = {0};
    for (size_t i = 0; i < parameters->count; i++)
        if (text_equal(parameters->items[i].key, "group"))
            styled_line_add(arena, &line, STYLE_PLAIN, "group: %s", parameters->items[i].value);
    for (size_t i = 0; i < parameters->count; i++)
        if (!text_equal(parameters->items[i].key, "group"))
            styled_line_add(arena, &line, STYLE_FAINT, "%s=%s", parameters->items[i].key,
                            parameters->items[i].value);
    return line;
}

int32_t draw_parameters(struct area area, int32_t y, const struct test_page *page)
{
    const struct styled_line parameters = parameter_line(area.canvas->arena, &page->parameters);
    if (!parameters.count)
        return y;
    draw_heading(area, y++, "Parameters");
    return y + draw_styled_line(area, y, UNLIMITED, &parameters);
}

/* A Hodges-Lehmann shift as a share of the reference's median, or in the unit if that median is zero. */
static const char *shift_text(struct arena *arena, const struct test_page *page, double shift)
{
    const struct measurement *then = page->rows[page->against]->series->sides[page->against];
    const double size = fabs(page->reference_median);
    return cell_display(arena, size > 0 ? change_cell(shift / size) : value_cell(shift, then->metric->unit),
                        0);
}

static struct styled_line rank_test_line(struct arena *arena, const struct test_page *page)
{
    const struct rank_test *test = &page->rank_test;
    struct styled_line line = {0};
    if (!page->has_rank_test)
        return line;
    styled_line_add(arena, &line, STYLE_FAINT, "Within-run evidence against %s:", role_names[page->against]);
    styled_line_add(arena, &line, STYLE_PLAIN, "Mann-Whitney p %s %.2g (%s)", test->p < 1e-99 ? "<" : "=",
                    fmax(test->p, 1e-99), test->is_exact ? "exact" : "approximate");
    styled_line_add(arena, &line, STYLE_PLAIN, "Hodges-Lehmann %s (%s)", shift_text(arena, page, test->shift),
                    isnan(test->low)
                        ? "too few samples for an interval"
                        : arena_printf(arena, "95%%: %s to %s", shift_text(arena, page, test->low),
                                       shift_text(arena, page, test->high)));
    return line;
}

/* A row for each side that was measured; no rows unless some role has several samples. */
static struct table statistics_table(const struct canvas *canvas, const struct box_plots *boxes)
{
    struct table table = sides_table(canvas->arena, boxes->items, boxes->count, canvas->depth);
    bool has_samples = false;
    table.rows.count = 0;
    for (size_t i = 0; i < boxes->count; i++) {
        has_samples = has_samples || (i >= boxes->first_role && boxes->items[i].count > 1);
        if (boxes->items[i].measurement)
            table.rows.items[table.rows.count++] = &boxes->items[i];
    }
    table.rows.count = has_samples ? table.rows.count : 0;
    return table;
}

int32_t statistics_width(const struct canvas *canvas, const struct test_page *page, int32_t max_width)
{
    const struct table table = statistics_table(canvas, &page->boxes);
    struct grid grid = grid_of(canvas->arena, &table);
    grid_fit(&grid, max_width);
    return table.rows.count ? grid.width : 0;
}

int32_t draw_statistics(struct area area, int32_t y, const struct test_page *page)
{
    const struct table table = statistics_table(area.canvas, &page->boxes);
    if (!table.rows.count)
        return y;
    draw_heading(area, y++, "Statistics");
    const struct styled_line ranks = rank_test_line(area.canvas->arena, page);
    y += draw_wrapped_table(area, y, &table);
    return y + draw_styled_line(area, y, UNLIMITED, &ranks);
}

int32_t draw_related_tests(struct area area, int32_t y, const struct test_page *page)
{
    if (page->related.rows.count < 2)
        return y;
    draw_heading(area, y++, "Related: Tab opens the next");
    return y + draw_table(area, y, &page->related, page->rows[page->against]);
}

/* Says whether current and the reference ran the same binary; NULL unless both have a hash. */
static const char *binary_remark(const struct test_page *page)
{
    const struct comparison_row *row = page->rows[page->against];
    const struct measurement *now = row ? row->series->sides[CURRENT] : NULL,
                             *then = row ? row->series->sides[page->against] : NULL;
    if (!now || !then || !now->hash || !then->hash)
        return NULL;
    return text_equal(now->hash, then->hash) ? "The test's binary is the same."
                                             : "The test's binary differs.";
}

int32_t draw_run_differences(struct area area, int32_t y, const struct test_page *page)
{
    const struct texts *differences = &page->report->columns[page->against].differences;
    const char *binary = binary_remark(page);
    if (!differences->count && !binary)
        return y;
    draw_heading(area, y++,
                 arena_printf(area.canvas->arena, "From %s to current", role_names[page->against]));
    if (binary)
        draw_text(area, 0, y++, STYLE_PLAIN, binary);
    for (size_t i = 0; i < differences->count; i++)
        y += draw_wrapped(area, y, MAX_DIFFERENCE_ROWS, STYLE_PLAIN, differences->items[i]);
    return y;
}
