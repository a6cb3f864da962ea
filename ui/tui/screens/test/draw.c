#include "ui/tui/screens/test/draw.h"

#include "ui/tui/screens/test/details.h"
#include "ui/tui/screens/test/distributions.h"
#include "ui/tui/screens/test/history.h"
#include "ui/tui/screens/test/raw_values.h"
#include "ui/tui/screens/test/samples.h"
#include "ui/tui/screens/test/verdict.h"

enum { MIN_TWO_COLUMN_WIDTH = 140, GUTTER = 3, MIN_RIGHT_WIDTH = 62, MIN_TALL_ROWS = 34 };
enum { MIN_PLOT_ROWS = 4, GOOD_PLOT_ROWS = 8, MAX_PLOT_ROWS = 20, SAMPLE_ROWS = 7, CUMULATIVE_ROWS = 5 };
enum { MAX_ZOOMED_ROWS = 14 }; /* a scroll redraws the whole plot, and must stay under 2,500 bytes */
enum { MAX_HISTOGRAM_ROWS = 4, MIN_WIDTH_BESIDE_HISTORY = 40 };
enum { MAX_FEW_POINTS = 3, FEW_POINTS_WIDTH = 32, FEW_POINTS_ROWS = 11 };

/* Where the sections go, and how high their plots are. */
struct arrangement {
    struct area whole, left, right; /* with one column, all three are the same */
    bool is_brief;                  /* the window is too low for gaps and details on the first page */
    bool has_two_columns;
    bool has_samples_on_top; /* beside a history of few points, or in place of none */
    int32_t plot_rows, histogram_rows;
};

/* Moves `y` to the section's `end`, and past a gap if the section drew something. */
static void end_section(int32_t *y, int32_t end, int32_t gap)
{
    *y = end > *y ? end + gap : end;
}

static int32_t draw_top_charts(const struct arrangement *at, int32_t y, const struct test_page *page)
{
    const struct area area = at->whole;
    if (!at->has_samples_on_top)
        return draw_cursor_facts(area, draw_history(area, y, page, at->plot_rows, at->is_brief), page);
    const int32_t width = history_point_count(page) ? MAX(FEW_POINTS_WIDTH, area.width * 3 / 8) : 0;
    const int32_t history_end =
        draw_history(area_part(area, 0, 0, width, UNLIMITED), y, page, at->plot_rows, at->is_brief);
    const struct area beside = area_part(area, width ? width + 2 : 0, 0, area.width, UNLIMITED);
    const int32_t samples_end = draw_sample_charts(beside, y, page, at->plot_rows);
    return draw_cursor_facts(area, MAX(history_end, samples_end), page);
}

/* Draws what the first page must hold. Sets `columns_y` to where the columns start, and returns the y at
 * which the left column goes on. */
static int32_t draw_first_page(const struct arrangement *at, const struct test_page *page, int32_t *columns_y)
{
    const int32_t gap = !at->is_brief;
    int32_t y = draw_verdict(at->whole, 0, page, at->is_brief) + gap;
    end_section(&y, draw_top_charts(at, y, page), gap);
    *columns_y = y;
    y = draw_distributions(at->left, y, page, at->histogram_rows,
                           omitted_verdict(at->whole, page, at->is_brief));
    return at->has_two_columns && !at->is_brief ? draw_statistics(at->left, y + (y > *columns_y), page) : y;
}

/* The rows of the window that the first page leaves free; negative if it does not fit. */
static int32_t spare_rows(struct arrangement at, const struct test_page *page, int32_t height)
{
    int32_t columns_y;
    at.whole.bottom = at.whole.top;
    at.left.bottom = at.left.top;
    return height - draw_first_page(&at, page, &columns_y);
}

/* The histograms grow while the history keeps a good height, and the history takes the rows that are left. */
static void size_plots(struct arrangement *at, const struct test_page *page, int32_t height)
{
    at->plot_rows = MAX(GOOD_PLOT_ROWS, height / 4);
    at->histogram_rows = MAX_HISTOGRAM_ROWS;
    int32_t spare = spare_rows(*at, page, height);
    for (; spare < 0 && at->histogram_rows > 1; spare = spare_rows(*at, page, height))
        at->histogram_rows--;
    const bool has_few_points = !page->overlay.line_count && history_point_count(page) <= MAX_FEW_POINTS;
    const int32_t cap = has_few_points       ? FEW_POINTS_ROWS
                        : page->shown_points ? MAX_ZOOMED_ROWS
                                             : MAX_PLOT_ROWS;
    const int32_t most = MIN(cap, MAX(height / 2, MIN_PLOT_ROWS));
    const int32_t least =
        page->overlay.line_count > 1 ? most : MIN_PLOT_ROWS; /* several lines need the height */
    at->plot_rows = MAX(MIN(at->plot_rows + spare, most), least);
}

/* Draws the sections that go into the right column, if there are two. */
static int32_t draw_side_sections(const struct arrangement *at, struct area area, int32_t y,
                                  const struct test_page *page)
{
    if (!at->has_samples_on_top)
        end_section(&y, draw_sample_charts(area, y, page, SAMPLE_ROWS), 1);
    if (!at->has_two_columns)
        end_section(&y, draw_statistics(area, y, page), 1);
    end_section(&y, draw_cumulative_samples(area, y, page, CUMULATIVE_ROWS), 1);
    end_section(&y, draw_related_tests(area, y, page), 1);
    return y;
}

static struct arrangement arrange(struct area area, const struct test_page *page)
{
    const struct area whole = area_part(area, 0, 0, area.width, UNLIMITED);
    struct arrangement at = {whole, whole, whole, area.height < MIN_TALL_ROWS,
                             .has_two_columns = area.width >= MIN_TWO_COLUMN_WIDTH};
    at.has_samples_on_top = has_sample_charts(page) && !page->overlay.line_count &&
                            history_point_count(page) <= MAX_FEW_POINTS &&
                            area.width >= FEW_POINTS_WIDTH + MIN_WIDTH_BESIDE_HISTORY;
    at.has_two_columns = at.has_two_columns && has_distribution(&page->boxes) &&
                         draw_side_sections(&at, area_part(area, 0, 0, area.width, 0), 0, page) > 0;
    if (at.has_two_columns) {
        const int32_t needed = statistics_width(area.canvas, page, area.width - GUTTER - MIN_RIGHT_WIDTH);
        const int32_t width = MAX(needed, (area.width - GUTTER) / 2);
        at.left = area_part(whole, 0, 0, width, UNLIMITED);
        at.right = area_part(whole, width + GUTTER, 0, area.width, UNLIMITED);
    }
    size_plots(&at, page, area.height);
    return at;
}

int32_t draw_test_page(struct area area, const struct test_page *page)
{
    const struct arrangement at = arrange(area, page);
    int32_t columns_y = 0, y = draw_first_page(&at, page, &columns_y);
    y += y > columns_y || at.is_brief;
    const int32_t side_end = draw_side_sections(&at, at.right, at.has_two_columns ? columns_y : y, page);
    if (!at.has_two_columns)
        y = side_end;
    else if (at.is_brief)
        end_section(&y, draw_statistics(at.left, y, page), 1);
    if (at.is_brief)
        end_section(&y, draw_parameters(at.left, y, page), 1);
    end_section(&y, draw_run_differences(at.left, y, page), 1);
    const int32_t next = MAX(y, side_end),
                  end = draw_raw_values(at.whole, next, &page->boxes, &page->raw_format);
    return end > next ? end : next - 1;
}
