#include "ui/tui/screens/test/samples.h"

#include "ui/tui/screens/test/heading.h"
#include "ui/tui/screens/test/lanes.h"

enum { MAX_SAMPLES_PER_DOT = 3, MIN_WIDTH_FOR_ALL_ROLES = 60 };
enum { USUAL_MARGIN = 8, MAX_MARKED_OUTLIERS = 12, MIN_GROUP_SAMPLES = 5, MIN_CUMULATIVE_SAMPLES = 10 };
enum { MAX_CUMULATIVE_STEPS = 2000 };

/* The roles with several samples; with `is_narrow`, only those that are compared. */
static struct lanes sampled_lanes(const struct box_plots *boxes, bool is_narrow)
{
    const struct lanes all = lanes_of(boxes);
    struct lanes lanes = {.longest = all.longest};
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].spread->count > 1 && box_has_plot(boxes, all.items[i].box) &&
            (!is_narrow || box_is_compared(boxes, all.items[i].box)))
            lanes.items[lanes.count++] = all.items[i];
    return lanes;
}

bool has_sample_charts(const struct test_page *page)
{
    return sampled_lanes(&page->boxes, true).count;
}

/* The roles' names, each after the sign that marks its line. */
static struct styled_line lanes_legend(const struct canvas *canvas, const struct lanes *lanes)
{
    struct styled_line legend = {0};
    for (size_t i = 0; i < lanes->count; i++)
        styled_line_add(canvas->arena, &legend, lanes->items[i].style, "%.1s %s",
                        lanes->items[i].spread->name, lanes->items[i].spread->name);
    return legend;
}

/* Adds a line through the medians of `groups` equal runs of samples. */
static void add_running_median(struct arena *arena, struct chart *chart, const struct lane *lane,
                               const struct thinned_samples *samples, size_t groups)
{
    double *values = NEW(arena, double, samples->count);
    for (size_t i = 0; i < samples->count; i++)
        values[i] = samples->items[i].y;
    struct chart_line *line = chart_add_line(arena, chart, lane->style, NULL);
    for (size_t i = 0; i < groups; i++) {
        const size_t first = i * samples->count / groups, end = (i + 1) * samples->count / groups;
        chart_add_point(arena, line, (samples->items[first].x + samples->items[end - 1].x) / 2,
                        select_median(values + first, end - first));
    }
}

/* Few samples are a line. Many are faint dots behind their running median, which shows a warm-up or a drift.
 * Two modes are dots alone, since a line would fill the gap between the modes. */
static void add_samples(struct arena *arena, struct chart *chart, const struct lane *lane,
                        const struct test_page *page, int32_t cells)
{
    const struct sample_shape *shape = &page->shapes[lane->box];
    const struct thinned_samples *samples = &page->samples[lane->box];
    const size_t dots = 2 * (size_t)MAX(cells, 1);
    const bool is_dense = samples->count > MAX_SAMPLES_PER_DOT * dots,
               has_median = is_dense && !shape->has_two_modes;
    struct chart_line *line =
        chart_add_line(arena, chart, lane->style | (has_median ? STYLE_FAINT : 0), NULL);
    line->stroke = has_median ? STROKE_FAINT_POINTS : shape->has_two_modes ? STROKE_POINTS : STROKE_SOLID;
    for (size_t i = 0; i < samples->count; i++)
        *PUSH(arena, &line->points) = samples->items[i];
    if (has_median)
        add_running_median(arena, chart, lane, samples,
                           MAX(MIN(samples->count / MIN_GROUP_SAMPLES, dots), 1));
}

/* Marks the warm-up along the axis, every sample beyond the axis, and the outliers unless they are many. */
static void add_shape_marks(struct arena *arena, struct chart *chart, const struct spread *spread,
                            const struct thinned_samples *samples, const struct sample_shape *shape)
{
    const bool marks_outliers = shape->outliers && shape->outliers <= MAX_MARKED_OUTLIERS;
    for (size_t i = 0; i < samples->count; i++) {
        const double x = samples->items[i].x, value = samples->items[i].y;
        const bool is_odd =
            marks_outliers && x > (double)shape->warm_up && is_outlier(&spread->summary, value);
        if (is_odd || value < chart->y.low || value > chart->y.high)
            chart_add_mark(arena, chart, (struct chart_mark){MARK_AT_VALUE, x, value, "○", STYLE_ODD, NULL});
    }
    if (!shape->warm_up)
        return;
    chart_add_mark(arena, chart,
                   (struct chart_mark){MARK_ALONG_AXIS, 0, (double)shape->warm_up, "═", STYLE_ODD, NULL});
    chart_add_mark(
        arena, chart,
        (struct chart_mark){MARK_ON_AXIS, (double)shape->warm_up, NAN, "═", STYLE_ODD, " warm-up "});
}

static struct chart sample_chart(struct arena *arena, const struct test_page *page, const struct lane *lane,
                                 const struct axis *axis, int32_t cells)
{
    const size_t count = lane->spread->count;
    struct chart chart = {.x = axis_of_points(1, count), .y = *axis};
    *PUSH(arena, &chart.labels) =
        (struct chart_label){(double)(count + 1) / 2, lane->spread->name, .style = lane->style | STYLE_BOLD};
    *PUSH(arena, &chart.labels) = (struct chart_label){(double)count, arena_printf(arena, "%zu", count), 0};
    *PUSH(arena, &chart.labels) = (struct chart_label){1, "1", 0};
    add_samples(arena, &chart, lane, page, cells);
    add_shape_marks(arena, &chart, lane->spread, &page->samples[lane->box], &page->shapes[lane->box]);
    return chart;
}

/* Whether a lane has the same axis as the lane to its left, and so needs no labels on it. */
static bool shares_axis(const struct lanes *lanes, const struct box_axes *axes, size_t lane)
{
    return lane && axes->of_box[lanes->items[lane].box] == axes->of_box[lanes->items[lane - 1].box];
}

int32_t draw_sample_charts(struct area area, int32_t y, const struct test_page *page, int32_t rows)
{
    const struct lanes lanes = sampled_lanes(&page->boxes, area.width < MIN_WIDTH_FOR_ALL_ROLES);
    const struct box_axes axes = box_plots_axes(&page->boxes, page->shows_outliers);
    const int32_t height = rows + CHART_FOOTER_ROWS;
    if (!lanes.count)
        return y;
    draw_heading(area, y++, "Samples in the order taken");
    int32_t room = area.width + 1, x = 0;
    for (size_t i = 0; i < lanes.count; i++)
        room -= shares_axis(&lanes, &axes, i) ? 0 : USUAL_MARGIN;
    for (size_t i = 0; i < lanes.count; i++) {
        const int32_t cells = room / (int32_t)lanes.count - 1,
                      width = cells + (shares_axis(&lanes, &axes, i) ? 0 : USUAL_MARGIN);
        const struct area lane = area_part(area, x, y, width, height);
        x += width + 1;
        if (lane.top >= lane.bottom)
            continue;
        struct chart chart = sample_chart(area.canvas->arena, page, &lanes.items[i],
                                          &axes.items[axes.of_box[lanes.items[i].box]], cells);
        chart.hides_y_labels = shares_axis(&lanes, &axes, i);
        draw_chart(lane, &chart);
    }
    return y + height;
}

/* Adds the lane's staircase, which rises by one share at each sample, as far as the x axis goes. Of very many
 * steps, only some are taken, and the last. */
static void add_cumulative_line(struct arena *arena, struct chart *chart, const struct lane *lane)
{
    const struct spread *spread = lane->spread;
    const size_t first = spread_count_below(spread, chart->x.low),
                 count = spread_count_up_to(spread, chart->x.high) - first,
                 steps = MIN(count, MAX_CUMULATIVE_STEPS);
    struct chart_line *line = chart_add_line(arena, chart, lane->style, NULL);
    line->sign = arena_copy_part(arena, spread->name, 1);
    for (size_t step = 0; step < steps; step++) {
        const size_t i = first + step * (count - 1) / MAX(steps - 1, 1);
        chart_add_point(arena, line, spread->sorted[i], 100.0 * (double)i / (double)spread->count);
        chart_add_point(arena, line, spread->sorted[i], 100.0 * (double)(i + 1) / (double)spread->count);
    }
}

int32_t draw_cumulative_samples(struct area area, int32_t y, const struct test_page *page, int32_t rows)
{
    const struct lanes lanes = sampled_lanes(&page->boxes, false);
    const struct box_axes axes = box_plots_axes(&page->boxes, page->shows_outliers);
    const struct area plot = area_part(area, 0, y + 1, area.width, rows + CHART_FOOTER_ROWS);
    if (lanes.count < 2 || lanes.longest < MIN_CUMULATIVE_SAMPLES || axes.count > 1)
        return y;
    struct chart chart = {.x = axes.items[0], .y = {0, 100, "%", false}};
    for (size_t i = 0; i < lanes.count && plot.top < plot.bottom; i++)
        add_cumulative_line(area.canvas->arena, &chart, &lanes.items[i]);
    draw_heading_with_legend(area, y, "Cumulative share", lanes_legend(area.canvas, &lanes));
    draw_chart(plot, &chart);
    return y + 1 + plot.height;
}
