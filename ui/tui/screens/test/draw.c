#include "ui/tui/screens/test/draw.h"

#include "src/base/date.h"
#include "ui/table/outline.h"
#include "ui/tui/screens/test/samples.h"
#include "ui/views/catalog/notes.h"
#include "ui/views/history/changes.h"
#include "ui/views/history/chart.h"
#include "ui/views/report/columns.h"

enum { MIN_TWO_COLUMN_WIDTH = 140, GUTTER = 3, MIN_RIGHT_WIDTH = 62 };
enum { MIN_TALL_ROWS = 36, EXTRA_OVERLAY_ROWS = 6, MAX_DIFFERENCE_ROWS = 3, UNLIMITED = INT32_MAX / 4 };

struct plot_rows {
    int32_t chart, histogram, samples, gap; /* heights: the history, a histogram, the samples, a gap */
};

static struct plot_rows plot_rows_for(int32_t height)
{
    if (height >= MIN_TALL_ROWS)
        return (struct plot_rows){MIN(height / 4, 15) | 1, 3, 7, 1};
    return (struct plot_rows){height >= MIN_TALL_ROWS - 10 ? 7 : 5, height >= MIN_TALL_ROWS - 6 ? 2 : 1, 7,
                              0};
}

/* "group: NAME" if the test has a group, then its other parameters as "key=value". */
static struct styled_line parameter_line(struct arena *arena, const struct parameters *parameters)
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

/* Draws the title, parameters, verdicts, note and reason. Like every section below, returns the next y; a
 * section with nothing to show returns the y that it was given. */
static int32_t draw_title_and_verdicts(struct area area, const struct test_page *page)
{
    struct arena *arena = area.canvas->arena;
    const char *test = page->history.test;
    struct styled_line title = history_title(arena, test, page->history.metric), verdicts = {0};
    int32_t y = 0;
    if (text_width(arena, test) > area.width) { /* the one place where any name shows in full */
        y = draw_wrapped(area, 0, UNLIMITED, STYLE_BOLD, test);
        title = (struct styled_line){title.items + 1, title.count - 1, 0};
    }
    y += draw_styled_line(area, y, UNLIMITED, &title);
    const struct styled_line parameters = parameter_line(arena, &page->parameters);
    y += draw_styled_line(area, y, UNLIMITED, &parameters);
    const struct comparison_row *rows[] = {page->rows[page->against],
                                           page->rows[other_reference(page->against)]};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i] && page->report->run_sets[rows[i]->column->pair.reference].order)
            styled_line_add(arena, &verdicts, verdict_looks[rows[i]->judgement->verdict].style, "%s",
                            row_headline(arena, rows[i]));
    note_add_to_line(arena, &verdicts, rows[0] ? rows[0]->note : NULL);
    y += draw_styled_line(area, y, UNLIMITED, &verdicts);
    return y + draw_wrapped(area, y, UNLIMITED, STYLE_PLAIN,
                            rows[0] ? reason_with_figures(arena, rows[0]->judgement)
                                    : "Neither order measured this.");
}

/* The point's name, centre, change, sample count, commit subject, date and binary hash, where known. */
static struct styled_line point_facts_line(struct arena *arena, const struct point_summary *point)
{
    const struct spread *spread = &point->spread;
    const struct run_entry *run = run_set_runs(point->run_set).first;
    struct styled_line line = {0};
    styled_line_add(arena, &line, STYLE_BOLD, "%s", spread->name);
    styled_line_add(arena, &line, STYLE_PLAIN, "%s%s",
                    spread->count > 1 && !spread_missing_reason(spread) ? "median " : "",
                    spread_missing_reason(spread)
                        ? spread_missing_reason(spread)
                        : unit_format(spread->centre, spread->measurement->metric->unit).text);
    if (isfinite(point->change))
        styled_line_add(arena, &line, STYLE_PLAIN, "%s", percent_text(point->change, true).text);
    if (spread->summary.count)
        styled_line_add(arena, &line, STYLE_FAINT, "n=%zu", spread->summary.count);
    if (point->run_set.order->commit)
        styled_line_add(arena, &line, STYLE_PLAIN, "%s", point->run_set.order->commit->subject);
    if (run->time != NO_TIME)
        styled_line_add(arena, &line, STYLE_FAINT, "%s", date_brief(run->time).text);
    if (spread->measurement && spread->measurement->hash)
        styled_line_add(arena, &line, STYLE_FAINT, "binary %.8s", spread->measurement->hash);
    return line;
}

/* Draws the overlay and its legend, zoomed as the history is. Several lines make it taller than `rows`. */
static int32_t draw_overlay_chart(struct area area, int32_t y, const struct test_page *page, int32_t rows)
{
    struct arena *arena = area.canvas->arena;
    const struct overlay *overlay = &page->overlay;
    const size_t cursor = overlay_point_index(overlay, page->summary.summaries[page->cursor].run_set);
    const size_t count = overlay->point_count, shown = count * page->shown_points / page->summary.count;
    const size_t first = MIN(cursor - MIN(cursor, shown / 2), count - shown);
    const struct styled_line legend = overlay_legend(arena, overlay, &cursor);
    const int32_t height = rows + (overlay->line_count > 1 ? EXTRA_OVERLAY_ROWS : 0) + CHART_FOOTER_ROWS;
    draw_overlay(area_part(area, 0, y, area.width, height), overlay,
                 (struct chart_window){first, MAX(shown, 1), page->report->run_sets, &cursor, page->changes});
    return y + height + draw_styled_line(area, y + height, UNLIMITED, &legend);
}

static int32_t draw_history(struct area area, int32_t y, const struct test_page *page, int32_t rows)
{
    struct arena *arena = area.canvas->arena;
    const size_t count = page->summary.count, shown = page->shown_points;
    if (count < 2 && !page->overlay.line_count)
        return y;
    const size_t first = MIN(page->cursor - MIN(page->cursor, shown / 2), count - shown);
    const struct styled_line point = point_facts_line(arena, &page->summary.summaries[page->cursor]);
    const char *noun = page->history.machine->has_columns     ? "column"
                       : page->summary.summaries->run_set.run ? "run"
                                                              : "order";
    draw_heading(area, y++,
                 shown < count ? arena_printf(arena, "History: %zu of %zu %ss", shown, count, noun)
                               : arena_printf(arena, "History: %zu %s%s", count, noun, plural(count)));
    if (page->overlay.line_count) {
        y = draw_overlay_chart(area, y, page, rows);
    } else {
        draw_history_summary(
            area_part(area, 0, y, area.width, rows + CHART_FOOTER_ROWS), &page->summary,
            &(struct chart_window){first, shown, page->report->run_sets, &page->cursor, page->changes});
        y += rows + CHART_FOOTER_ROWS;
    }
    struct styled_line legend = changes_legend(arena, page->history.machine, &page->changes);
    odd_points_add_to_line(arena, &legend, &page->summary);
    y += draw_styled_line(area, y, 1, &legend);
    const int32_t x = draw_text(area, 0, y, STYLE_FAINT, "cursor ");
    return y + draw_styled_line(area_part(area, x, y, area.width, 1), 0, 1, &point);
}

static int32_t draw_distributions(struct area area, int32_t y, const struct test_page *page, int32_t rows)
{
    const struct axis inner = box_plots_axis(&page->boxes, false), outer = box_plots_axis(&page->boxes, true);
    const bool is_cut = !page->shows_outliers && (inner.low > outer.low || inner.high < outer.high);
    draw_heading(area, y, is_cut ? "Distributions: o shows the outliers off the axis" : "Distributions");
    return draw_box_plots(area, y + 1, &page->boxes, rows, page->shows_outliers);
}

/* A Hodges-Lehmann shift as a share of the reference's median, or in the unit if that median is zero. */
static const char *shift_text(struct arena *arena, const struct test_page *page, double shift)
{
    const struct measurement *then = page->rows[page->against]->series->sides[page->against];
    const double size = fabs(median_of(then->samples.items, then->samples.count));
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

static int32_t draw_statistics(struct area area, int32_t y, const struct test_page *page)
{
    const struct table table = sides_table(area.canvas->arena, page->boxes.items, page->boxes.count);
    draw_heading(area, y++, "Statistics");
    const struct styled_line ranks = rank_test_line(area.canvas->arena, page);
    y += draw_wrapped_table(area, y, &table);
    return y + draw_styled_line(area, y, UNLIMITED, &ranks);
}

static int32_t draw_related_tests(struct area area, int32_t y, const struct test_page *page)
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

static int32_t draw_run_differences(struct area area, int32_t y, const struct test_page *page)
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

/* The left column's width: half of the area, or as much more as the statistics need. */
static int32_t left_width(struct area area, const struct test_page *page)
{
    const struct table table = sides_table(area.canvas->arena, page->boxes.items, page->boxes.count);
    struct grid grid = grid_of(area.canvas->arena, &table);
    grid_fit(&grid, area.width - GUTTER - MIN_RIGHT_WIDTH);
    return MAX(grid.width, (area.width - GUTTER) / 2);
}

/* Moves `y` to the section's `end`, and past a gap if the section drew something. */
static void end_section(int32_t *y, int32_t end, int32_t gap)
{
    *y = end > *y ? end + gap : end;
}

int32_t draw_test_page(struct area area, const struct test_page *page)
{
    const struct plot_rows rows = plot_rows_for(area.height);
    const bool has_two_columns = area.width >= MIN_TWO_COLUMN_WIDTH;
    const int32_t width = has_two_columns ? left_width(area, page) : area.width;
    const struct area left = area_part(area, 0, 0, width, UNLIMITED);
    const struct area right =
        has_two_columns ? area_part(area, width + GUTTER, 0, area.width, UNLIMITED) : left;

    int32_t y = draw_title_and_verdicts(area, page) + rows.gap;
    end_section(&y, draw_history(area, y, page, rows.chart), rows.gap);
    const int32_t top = y;
    end_section(&y, draw_distributions(left, y, page, rows.histogram), rows.gap);
    end_section(&y, draw_statistics(left, y, page), 1);
    const int32_t left_end = y;
    y = has_two_columns ? top : y;
    end_section(&y, draw_sample_charts(right, y, &page->boxes, rows.samples, page->shows_outliers), 1);
    end_section(&y, draw_related_tests(right, y, page), 1);
    end_section(&y, draw_run_differences(right, y, page), 1);
    return draw_raw_values(area, MAX(y, left_end), &page->boxes);
}
