#include "ui/tui/widgets/box_plots.h"

#include "src/base/text.h"
#include "ui/draw/roles.h"
#include "ui/views/history/statistics.h"

enum { MIN_EARLIER = 3, MAX_EARLIER = 30 }; /* orders */
enum { MIN_WIDTH_FOR_SIZE = 60, GAP = 2, BREAK_WIDTH = 3 };

/* As shares of one axis: the widest histogram that is too narrow to read, and the least gap to cut out. */
static const double max_hidden_shape = 0.1, min_cut_gap = 0.25;

static const double cv_hiding_digit = 0.005; /* from this spread on, a fourth digit is noise */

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

void box_plots_add(struct box_plots *boxes, enum role role, struct spread spread)
{
    boxes->roles[boxes->count] = role;
    boxes->items[boxes->count++] = spread;
    boxes->first_role += role == ROLE_COUNT;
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
        box_plots_add(&boxes, ROLE_COUNT, spread_of(arena, "earlier", past));
    for (enum role role = ROLE_COUNT; role-- > 0;)
        if (run_sets[role].order)
            box_plots_add(&boxes, role, spread_of(arena, role_names[role], measurements[role]));
    return boxes;
}

uint16_t box_style(const struct box_plots *boxes, size_t index)
{
    return index < boxes->first_role ? STYLE_FAINT : role_style(boxes->roles[index]);
}

bool box_is_compared(const struct box_plots *boxes, size_t index)
{
    const enum role role = boxes->roles[index];
    return role == CURRENT || role == (boxes->is_against_baseline ? BASELINE : PREVIOUS);
}

bool box_has_plot(const struct box_plots *boxes, size_t index)
{
    const struct spread *spread = &boxes->items[index];
    return spread_has_value(spread) && text_equal(spread->measurement->metric->unit, boxes->metric->unit);
}

/* The axis for the boxes that `axes` assigns to the axis `which`. */
static struct axis axis_of_group(const struct box_plots *boxes, const struct box_axes *axes, size_t which,
                                 bool shows_outliers)
{
    struct spread plotted[MAX_BOXES];
    size_t count = 0;
    for (size_t i = 0; i < boxes->count; i++)
        if (box_has_plot(boxes, i) && axes->of_box[i] == which)
            plotted[count++] = boxes->items[i];
    return axis_for_spreads(plotted, count, boxes->metric->unit, shows_outliers);
}

static struct box_axes single_axis(const struct box_plots *boxes, bool shows_outliers)
{
    struct box_axes axes = {.count = 1};
    axes.items[0] = axis_of_group(boxes, &axes, 0, shows_outliers);
    const double reach = boxes->limit * fabs(boxes->reference), low = boxes->reference - reach;
    if (reach > 0 && isfinite(fabs(boxes->reference) + reach)) {
        axis_cover(&axes.items[0], boxes->reference > 0 ? fmax(low, 0) : low);
        axis_cover(&axes.items[0], boxes->reference + reach);
    }
    return axes;
}

static bool has_shape(const struct box_plots *boxes, size_t index)
{
    return box_has_plot(boxes, index) && boxes->items[index].count >= MIN_SHAPE_SAMPLES;
}

/* Whether there are histograms whose samples differ, and the axis would hide the shapes of all of them. */
static bool hides_all_shapes(const struct box_plots *boxes, const struct axis *axis)
{
    double widest = 0;
    for (size_t i = 0; i < boxes->count; i++)
        if (has_shape(boxes, i))
            widest = fmax(widest, axis_share(axis, boxes->items[i].bulk_high) -
                                      axis_share(axis, boxes->items[i].bulk_low));
    return widest > 0 && widest < max_hidden_shape;
}

/* Whether a wide gap lies below the box, with other boxes beyond that gap. Of equal boxes, true for the
 * first. */
static bool starts_group(const struct box_plots *boxes, size_t index, const struct axis *axis)
{
    const double low = boxes->items[index].bulk_low;
    double below = NAN;
    for (size_t i = 0; i < boxes->count; i++)
        if (box_has_plot(boxes, i) &&
            (boxes->items[i].bulk_low < low || (i < index && boxes->items[i].bulk_low == low)))
            below = fmax(below, boxes->items[i].bulk_high);
    return box_has_plot(boxes, index) && axis_share(axis, low) - axis_share(axis, below) > min_cut_gap;
}

/* Gives the axes of all histograms the same span as a fraction of their values, so that widths compare. */
static void match_relative_spans(struct box_axes *axes, const struct box_plots *boxes)
{
    double widest = 0;
    for (size_t i = 0; i < boxes->count; i++) {
        const struct axis *axis = &axes->items[axes->of_box[i]];
        if (has_shape(boxes, i) && axis->low > 0)
            widest = fmax(widest, 1 - axis->low / axis->high);
    }
    for (size_t i = 0; i < axes->count; i++)
        axis_widen(&axes->items[i], widest);
}

struct box_axes box_plots_axes(const struct box_plots *boxes, bool shows_outliers)
{
    struct box_axes axes = single_axis(boxes, shows_outliers);
    const struct axis whole = axes.items[0];
    if (shows_outliers || !hides_all_shapes(boxes, &whole))
        return axes;
    for (size_t start = 0; start < boxes->count; start++) {
        if (!starts_group(boxes, start, &whole))
            continue;
        axes.count++;
        for (size_t i = 0; i < boxes->count; i++)
            axes.of_box[i] +=
                box_has_plot(boxes, i) && boxes->items[i].bulk_low >= boxes->items[start].bulk_low;
    }
    for (size_t i = 0; i < axes.count; i++)
        axes.items[i] = axis_of_group(boxes, &axes, i, false);
    match_relative_spans(&axes, boxes);
    return axes;
}

/* The boxes that fit in `rows`, without the axis and histograms. A box without a value shows only if
 * compared. */
static struct box_plots boxes_that_fit(const struct box_plots *all, int32_t rows)
{
    struct box_plots boxes = *all;
    int32_t spare = rows - 1;
    for (size_t i = 0; i < all->count; i++)
        spare -= box_is_compared(all, i);
    boxes.count = boxes.first_role = 0;
    for (size_t i = 0; i < all->count; i++) {
        const bool is_compared = box_is_compared(all, i);
        if (is_compared ? rows > 1 || i + 1 == all->count : box_has_plot(all, i) && spare-- > 0)
            box_plots_add(&boxes, all->roles[i], all->items[i]);
    }
    return boxes;
}

enum { SIZE, CENTRE, CV, FIGURE_COUNT }; /* CV is the coefficient of variation */

/* The numbers that stand beside the plots, by box and then by column; NULL where there is none. */
struct figures {
    const char *texts[MAX_BOXES][FIGURE_COUNT];
    int32_t widths[FIGURE_COUNT]; /* each with the gap before it */
};

static struct figures figures_of(struct arena *arena, const struct box_plots *boxes, bool omits_size)
{
    struct figures figures = {0};
    for (size_t i = 0; i < boxes->count; i++) {
        const struct spread *spread = &boxes->items[i];
        const char **texts = figures.texts[i];
        if (spread_missing_reason(spread))
            continue;
        if (spread->summary.count > 1 && !omits_size)
            texts[SIZE] =
                arena_printf(arena, i < boxes->first_role ? "%zu orders" : "n=%zu", spread->summary.count);
        const int32_t digits = spread->summary.cv >= cv_hiding_digit ? 3 : 4;
        texts[CENTRE] =
            arena_printf(arena, "%s%s", spread->measurement->statistic == STATISTIC_MEAN ? "mean " : "",
                         unit_format_digits(spread->centre, spread->measurement->metric->unit, digits).text);
        if (isfinite(spread->summary.cv))
            texts[CV] = arena_printf(arena, "± %s", percent_text(spread->summary.cv, false).text);
        for (size_t j = 0; j < FIGURE_COUNT; j++)
            figures.widths[j] =
                MAX(figures.widths[j], texts[j] ? text_width(arena, texts[j]) + (j == CV ? 1 : GAP) : 0);
    }
    return figures;
}

static void draw_name_and_figures(struct area area, int32_t y, const struct box_plots *boxes,
                                  const struct figures *figures, size_t box)
{
    const char *const *texts = figures->texts[box];
    const uint16_t style = caption_style(box_style(boxes, box), area.canvas->depth);
    draw_text(area, 0, y, box + 1 == boxes->count ? style | STYLE_BOLD : style, boxes->items[box].name);
    if (texts[SIZE])
        draw_text(area, BOX_NAME_WIDTH, y, STYLE_FAINT, texts[SIZE]);
    if (texts[CENTRE])
        draw_text_before(area, area.width - figures->widths[CV], y, style, texts[CENTRE]);
    if (texts[CV])
        draw_text(area, area.width - figures->widths[CV] + 1, y, STYLE_FAINT, texts[CV]);
}

/* The columns of `plots` that the axis `which` spans, in the `rows` from `y` on. */
static struct area axis_area(struct area plots, const struct box_axes *axes, size_t which, int32_t y,
                             int32_t rows)
{
    const int32_t stride = (plots.width + BREAK_WIDTH) / (int32_t)axes->count;
    return area_part(plots, (int32_t)which * stride, y, stride - BREAK_WIDTH, rows);
}

/* Draws the axes in row `y`, and a break between them from row `top` on. */
static void draw_axes(struct area plots, const struct box_axes *axes, int32_t top, int32_t y)
{
    for (size_t i = 0; i < axes->count; i++) {
        const struct area area = axis_area(plots, axes, i, y, 1);
        draw_axis(area, 0, &axes->items[i]);
        for (int32_t row = top; i && row <= y; row++)
            draw_text(plots, area.x - plots.x - 2, row, STYLE_FAINT, row < y ? "┊" : "≈");
    }
}

int32_t draw_box_plots(struct area area, int32_t y, const struct box_plots *boxes, int32_t histogram_rows,
                       bool shows_outliers)
{
    const struct box_plots shown = boxes_that_fit(boxes, area.height - y);
    const struct box_axes axes = (histogram_rows ? box_plots_axes : single_axis)(&shown, shows_outliers);
    const struct figures figures = figures_of(area.canvas->arena, &shown, area.width < MIN_WIDTH_FOR_SIZE);
    const int32_t left = BOX_NAME_WIDTH + MAX(figures.widths[SIZE], 1), top = y;
    const struct area plots = area_part(
        area, left, 0, area.width - left - figures.widths[CENTRE] - figures.widths[CV], area.height);
    bool has_plots = false;
    for (size_t i = 0; i < shown.count && y < area.height; i++, y++) {
        const struct spread *spread = &shown.items[i];
        const size_t which = axes.of_box[i];
        if (has_shape(&shown, i) &&
            (histogram_rows > 1 || i < shown.first_role || box_is_compared(&shown, i))) {
            draw_histogram(axis_area(plots, &axes, which, y, histogram_rows), spread, &axes.items[which],
                           box_style(&shown, i));
            y += histogram_rows;
        }
        draw_name_and_figures(area, y, &shown, &figures, i);
        if (box_has_plot(&shown, i))
            draw_box_plot(axis_area(plots, &axes, which, y, 1), 0, spread, &axes.items[which],
                          box_style(&shown, i));
        else
            draw_text(plots, 0, y, STYLE_FAINT,
                      spread_missing_reason(spread) ? spread_missing_reason(spread) : "in another unit");
        has_plots = has_plots || box_has_plot(&shown, i);
    }
    if (has_plots && y < area.height)
        draw_axes(plots, &axes, top, y++);
    return y;
}
