#include "ui/tui/widgets/box_plots.h"

#include "src/base/text.h"
#include "ui/views/history/statistics.h"

enum { MIN_SHAPE_SAMPLES = 5, MIN_EARLIER = 3, MAX_EARLIER = 30 }; /* for a histogram; earlier orders */
enum { NAME_WIDTH = 9, MIN_WIDTH_FOR_CV = 60, GAP = 2 };

static const struct measurement *last_centres_as_samples(struct arena *arena, const struct metric *metric,
                                                         const double *centres, size_t count)
{
    struct measurement *earlier = NEW(arena, struct measurement, 1);
    earlier->metric = metric;
    for (size_t i = count - MIN(count, MAX_EARLIER); i < count; i++)
        if (!isnan(centres[i]))
            *PUSH(arena, &earlier->samples) = centres[i];
    return earlier;
}

struct box_plots box_plots_of(struct arena *arena, const struct metric *metric,
                              const struct run_set run_sets[ROLE_COUNT],
                              const struct measurement *const measurements[ROLE_COUNT], const double *earlier,
                              size_t earlier_count)
{
    struct box_plots boxes = {.metric = metric};
    const struct measurement *past = last_centres_as_samples(arena, metric, earlier, earlier_count);
    if (measurement_sample_count(measurements[CURRENT]) < MIN_SHAPE_SAMPLES &&
        past->samples.count >= MIN_EARLIER)
        boxes.items[boxes.count++] = spread_of(arena, "earlier", past);
    boxes.first_role = boxes.count;
    for (enum role role = ROLE_COUNT; role-- > 0;)
        if (run_sets[role].order)
            boxes.items[boxes.count++] = spread_of(arena, role_names[role], measurements[role]);
    return boxes;
}

static bool has_value_in_plot_unit(const struct box_plots *boxes, const struct spread *spread)
{
    return !spread_missing_reason(spread) &&
           text_equal(spread->measurement->metric->unit, boxes->metric->unit);
}

struct axis box_plots_axis(const struct box_plots *boxes, bool shows_outliers)
{
    struct spread plotted[COUNT_OF(boxes->items)];
    size_t count = 0;
    for (size_t i = 0; i < boxes->count; i++)
        if (has_value_in_plot_unit(boxes, &boxes->items[i]))
            plotted[count++] = boxes->items[i];
    return axis_for_spreads(plotted, count, boxes->metric->unit, shows_outliers);
}

enum { SIZE, CENTRE, CV, FIGURE_COUNT }; /* CV is the coefficient of variation */

/* The numbers that stand beside the plots, by box and then by column; NULL where there is none. */
struct figures {
    const char *texts[1 + ROLE_COUNT][FIGURE_COUNT];
    int32_t widths[FIGURE_COUNT];
};

static const char *statistic_and_centre_text(struct arena *arena, const struct spread *spread)
{
    const struct measurement *measurement = spread->measurement;
    const char *name = measurement->statistic ? statistic_names[measurement->statistic]
                       : spread->count > 1    ? "median"
                                              : "";
    return arena_printf(arena, "%s%s%s", name, *name ? " " : "",
                        unit_format(spread->centre, measurement->metric->unit).text);
}

static struct figures figures_of(struct arena *arena, const struct box_plots *boxes, bool omits_cv)
{
    struct figures figures = {0};
    for (size_t i = 0; i < boxes->count; i++) {
        const struct spread *spread = &boxes->items[i];
        const char **texts = figures.texts[i];
        if (spread_missing_reason(spread))
            continue;
        if (spread->summary.count)
            texts[SIZE] =
                arena_printf(arena, i < boxes->first_role ? "%zu orders" : "n=%zu", spread->summary.count);
        texts[CENTRE] = statistic_and_centre_text(arena, spread);
        if (isfinite(spread->summary.cv) && !omits_cv)
            texts[CV] = arena_printf(arena, "cv %s", percent_text(spread->summary.cv, false).text);
        for (size_t j = 0; j < FIGURE_COUNT; j++)
            figures.widths[j] = MAX(figures.widths[j], texts[j] ? text_width(arena, texts[j]) + GAP : 0);
    }
    return figures;
}

static void draw_figures(struct area area, int32_t y, const struct figures *figures, size_t box)
{
    const char *const *texts = figures->texts[box];
    if (texts[SIZE])
        draw_text(area, NAME_WIDTH, y, STYLE_FAINT, texts[SIZE]);
    if (texts[CENTRE])
        draw_text_before(area, area.width - figures->widths[CV], y, STYLE_PLAIN, texts[CENTRE]);
    if (texts[CV])
        draw_text(area, area.width - figures->widths[CV] + GAP, y, STYLE_PLAIN, texts[CV]);
}

int32_t draw_box_plots(struct area area, int32_t y, const struct box_plots *boxes, int32_t histogram_rows,
                       bool shows_outliers)
{
    const struct axis axis = box_plots_axis(boxes, shows_outliers);
    const struct figures figures = figures_of(area.canvas->arena, boxes, area.width < MIN_WIDTH_FOR_CV);
    const int32_t left = NAME_WIDTH + figures.widths[SIZE];
    const int32_t width = area.width - left - figures.widths[CENTRE] - figures.widths[CV];
    bool has_plots = false;
    for (size_t i = 0; i < boxes->count; i++, y++) {
        const struct spread *spread = &boxes->items[i];
        const bool has_plot = has_value_in_plot_unit(boxes, spread);
        if (has_plot && spread->count >= MIN_SHAPE_SAMPLES) {
            draw_histogram(area_part(area, left, y, width, histogram_rows), spread, &axis);
            y += histogram_rows;
        }
        const struct area plot = area_part(area, left, y, width, 1);
        draw_text(area, 0, y, i + 1 == boxes->count ? STYLE_BOLD : STYLE_PLAIN, spread->name);
        draw_figures(area, y, &figures, i);
        if (has_plot)
            draw_box_plot(plot, 0, spread, &axis);
        else
            draw_text(plot, 0, 0, STYLE_FAINT,
                      spread_missing_reason(spread) ? spread_missing_reason(spread) : "in another unit");
        has_plots = has_plots || has_plot;
    }
    if (has_plots)
        draw_axis(area_part(area, left, y, width, 1), 0, &axis);
    return y + has_plots;
}
