#include "ui/tui/screens/test/samples.h"

#include <math.h>

#include "src/base/text.h"
#include "ui/draw/chart.h"

enum { GUTTER = 2, MAX_UNGROUPED_SAMPLES = 400, SIGNIFICANT_DIGITS = 7, UNLIMITED = INT32_MAX / 4 };

struct lanes {
    const struct spread *spreads[ROLE_COUNT];
    size_t count, longest; /* how many lanes, and the most samples in one */
};

/* The roles that have samples in the metric's unit. Each is drawn in a lane, side by side. */
static struct lanes lanes_of(const struct box_plots *boxes)
{
    struct lanes lanes = {0};
    for (const struct spread *spread = boxes->items + boxes->first_role; spread < boxes->items + boxes->count;
         spread++) {
        if (!spread->count || !text_equal(spread->measurement->metric->unit, boxes->metric->unit))
            continue;
        lanes.spreads[lanes.count++] = spread;
        lanes.longest = MAX(lanes.longest, spread->count);
    }
    return lanes;
}

static struct area lane_area(struct area area, const struct lanes *lanes, size_t lane)
{
    const int32_t stride = (area.width + GUTTER) / (int32_t)lanes->count;
    return area_part(area, (int32_t)lane * stride, 0, stride - GUTTER, area.height);
}

/* The median and middle 90% of samples that share a chart column. Extremes would hide a warm-up or drift. */
static struct value_range summarise_samples(struct arena *arena, const double *values, size_t count)
{
    const double *sorted = sorted_copy(arena, values, count);
    return (struct value_range){quantile_of_sorted(sorted, count, 0.05),
                                quantile_of_sorted(sorted, count, 0.5),
                                quantile_of_sorted(sorted, count, 0.95), false, false};
}

static void draw_sample_chart(struct area plot, const struct spread *spread, const struct axis *axis)
{
    struct arena *arena = plot.canvas->arena;
    const size_t count =
        spread->count > MAX_UNGROUPED_SAMPLES ? MIN((size_t)plot.width, spread->count) : spread->count;
    struct value_range *points = NEW(arena, struct value_range, count);
    for (size_t i = 0; i < count; i++) {
        const size_t first = i * spread->count / count, end = (i + 1) * spread->count / count;
        points[i] = summarise_samples(arena, spread->values + first, end - first);
        points[i].is_odd = is_outlier(&spread->summary, points[i].centre);
    }
    draw_chart(plot, &(struct chart){points, count, *axis});
}

int32_t draw_sample_charts(struct area area, int32_t y, const struct box_plots *boxes, int32_t rows,
                           bool shows_outliers)
{
    const struct lanes lanes = lanes_of(boxes);
    if (lanes.longest < 2)
        return y;
    const struct axis axis = box_plots_axis(boxes, shows_outliers);
    draw_heading(area, y++,
                 lanes.longest > MAX_UNGROUPED_SAMPLES ? "Samples in the order taken: median and middle 90%"
                                                       : "Samples in the order taken");
    const struct area plots = draw_chart_axis(area_part(area, 0, y, area.width, rows), &axis);
    const struct area foot = area_part(area, plots.x - area.x, y + rows, plots.width, 1);
    for (size_t i = 0; i < lanes.count; i++) {
        const struct area label = lane_area(foot, &lanes, i);
        if (plots.top < plots.bottom)
            draw_sample_chart(lane_area(plots, &lanes, i), lanes.spreads[i], &axis);
        draw_repeated(label, 0, label.width, 0, STYLE_FAINT, "─");
        draw_text(label, 1, 0, STYLE_PLAIN, arena_printf(area.canvas->arena, " %s ", lanes.spreads[i]->name));
    }
    return y + rows + 1;
}

/* One unit and one number of decimals for all values, so that the digits line up. */
struct value_format {
    struct display_unit unit;
    int decimals;
    int32_t width; /* with a cell for the outlier's mark, and one to spare */
};

static const char *format_value(struct arena *arena, const struct value_format *format, double value)
{
    const double shown = value / format->unit.size;
    const bool needs_exponent =
        fabs(shown) >= 1e15 ||
        (value != 0 && fabs(shown) < 100 * pow(10, -format->decimals) && shown != round(shown));
    return needs_exponent ? arena_printf(arena, "%.3g", shown)
                          : arena_printf(arena, "%.*f", format->decimals, shown);
}

static bool is_nearly_whole(double number)
{
    return fabs(number - round(number)) <= 1e-9 * fabs(number);
}

/* The fewest decimals that show every value / `scale` exactly, within SIGNIFICANT_DIGITS for `magnitude`. */
static int decimals_for(const struct lanes *lanes, double scale, double magnitude)
{
    const int max_decimals =
        magnitude > 0 ? (int)fmin(fmax(SIGNIFICANT_DIGITS - 1 - floor(log10(magnitude / scale)), 0), 12) : 0;
    int decimals = 0;
    for (size_t lane = 0; lane < lanes->count; lane++)
        for (size_t i = 0; i < lanes->spreads[lane]->count; i++)
            while (decimals < max_decimals &&
                   !is_nearly_whole(lanes->spreads[lane]->values[i] / scale * pow(10, decimals)))
                decimals++;
    return decimals;
}

static struct value_format choose_format(struct arena *arena, const struct lanes *lanes,
                                         const struct metric *metric)
{
    const double magnitude = fabs(lanes->spreads[lanes->count - 1]->centre);
    struct value_format format = {
        .unit = unit_for_display(metric->exactness == EXACT ? 1 : magnitude, metric->unit)};
    format.decimals = decimals_for(lanes, format.unit.size, magnitude);
    for (size_t i = 0; i < lanes->count; i++) {
        const struct summary *summary = &lanes->spreads[i]->summary;
        const double ends[] = {lanes->spreads[i]->values[0], summary->min, summary->max};
        for (size_t j = 0; j < COUNT_OF(ends); j++)
            format.width =
                MAX(format.width,
                    isnan(ends[j]) ? 0 : text_width(arena, format_value(arena, &format, ends[j])) + 2);
    }
    return format;
}

/* Draws one role's values, `per_row` to a row. Formats only the rows that are in sight. */
static void draw_lane_values(struct area lane, const struct spread *spread, const struct value_format *format,
                             size_t per_row)
{
    draw_text(lane, 0, 0, STYLE_BOLD, spread->name);
    for (int32_t y = MAX(lane.top - lane.y, 1); area_shows_row(lane, y); y++)
        for (size_t i = (size_t)(y - 1) * per_row; i < MIN((size_t)y * per_row, spread->count); i++) {
            const bool is_odd = is_outlier(&spread->summary, spread->values[i]);
            const int32_t end = (int32_t)(i % per_row + 1) * format->width - 2;
            draw_text_before(lane, end, y, is_odd ? STYLE_ODD : STYLE_PLAIN,
                             format_value(lane.canvas->arena, format, spread->values[i]));
            draw_text(lane, end, y, STYLE_ODD, is_odd ? "○" : "");
        }
}

int32_t draw_raw_values(struct area area, int32_t y, const struct box_plots *boxes)
{
    struct arena *arena = area.canvas->arena;
    const struct lanes lanes = lanes_of(boxes);
    if (!lanes.count)
        return y;
    const struct value_format format = choose_format(arena, &lanes, boxes->metric);
    const char *unit = trim(arena_printf(arena, "%s%s", format.unit.prefix, format.unit.name));
    const int32_t margin = text_width(arena, arena_printf(arena, "%zu", lanes.longest)) + GUTTER;
    const struct area values = area_part(area, margin, y + 1, area.width, UNLIMITED);
    const size_t per_row = (size_t)MAX(lane_area(values, &lanes, 0).width / MAX(format.width, 1), 1);
    const int32_t rows = (int32_t)((lanes.longest + per_row - 1) / per_row);

    draw_heading(area, y, arena_printf(arena, "Raw values%s%s", *unit ? " in " : "", unit));
    for (size_t i = 0; i < lanes.count; i++)
        draw_lane_values(lane_area(values, &lanes, i), lanes.spreads[i], &format, per_row);
    for (int32_t row = MAX(values.top - values.y - 1, 0); row < rows && area_shows_row(values, row + 1);
         row++)
        draw_text_before(area, margin - GUTTER, y + 2 + row, STYLE_FAINT,
                         arena_printf(arena, "%zu", (size_t)row * per_row + 1));
    return y + 2 + rows;
}
