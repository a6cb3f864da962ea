#include "ui/tui/screens/test/samples.h"

#include <math.h>

#include "src/base/text.h"
#include "ui/draw/chart.h"

enum { GUTTER = 2, MANY_SAMPLES = 400, SIGNIFICANT_DIGITS = 7, ENDLESS = INT32_MAX / 4 };

struct lanes {
    const struct spread *spreads[ROLE_COUNT];
    size_t count, longest;
};

static struct lanes lanes_of(const struct sides *sides)
{
    struct lanes lanes = {0};
    for (const struct spread *spread = sides->items + sides->first_role; spread < sides->items + sides->count;
         spread++) {
        if (!spread->count || !text_equal(spread->measurement->metric->unit, sides->metric->unit))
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

/* Where many samples share a column, their extremes would hide a warm-up or a drift. */
static struct point stretch_point(struct arena *arena, const double *values, size_t count)
{
    const double *sorted = sorted_copy(arena, values, count);
    return (struct point){quantile_of_sorted(sorted, count, 0.05), quantile_of_sorted(sorted, count, 0.5),
                          quantile_of_sorted(sorted, count, 0.95), false, false};
}

static void draw_sequence(struct area plot, const struct spread *spread, const struct axis *axis)
{
    struct arena *arena = plot.canvas->arena;
    const size_t count =
        spread->count > MANY_SAMPLES ? MIN((size_t)plot.width, spread->count) : spread->count;
    struct point *points = NEW(arena, struct point, count);
    for (size_t i = 0; i < count; i++) {
        const size_t first = i * spread->count / count, end = (i + 1) * spread->count / count;
        points[i] = stretch_point(arena, spread->values + first, end - first);
        points[i].is_odd = is_outlier(&spread->summary, points[i].centre);
    }
    draw_chart(plot, &(struct chart){points, count, *axis});
}

int32_t draw_sequences(struct area area, int32_t y, const struct sides *sides, int32_t rows, bool whole)
{
    const struct lanes lanes = lanes_of(sides);
    if (lanes.longest < 2)
        return y;
    const struct axis axis = sides_axis(sides, whole);
    draw_heading(area, y++,
                 lanes.longest > MANY_SAMPLES ? "Samples in the order taken: median and middle 90%"
                                              : "Samples in the order taken");
    const struct area plots = draw_chart_axis(area_part(area, 0, y, area.width, rows), &axis);
    const struct area foot = area_part(area, plots.x - area.x, y + rows, plots.width, 1);
    for (size_t i = 0; i < lanes.count; i++) {
        const struct area label = lane_area(foot, &lanes, i);
        if (plots.top < plots.bottom)
            draw_sequence(lane_area(plots, &lanes, i), lanes.spreads[i], &axis);
        draw_run(label, 0, label.width, 0, STYLE_FAINT, "─");
        draw_text(label, 1, 0, STYLE_PLAIN, arena_printf(area.canvas->arena, " %s ", lanes.spreads[i]->name));
    }
    return y + rows + 1;
}

/* One unit and one number of decimals for all, so that the digits line up. */
struct spelling {
    struct display_unit unit;
    int decimals;
    int32_t width; /* with a cell for the outlier's mark, and one to spare */
};

static const char *spell(struct arena *arena, const struct spelling *spelling, double value)
{
    const double shown = value / spelling->unit.size;
    const bool is_lost =
        fabs(shown) >= 1e15 ||
        (value != 0 && fabs(shown) < 100 * pow(10, -spelling->decimals) && shown != round(shown));
    return is_lost ? arena_printf(arena, "%.3g", shown)
                   : arena_printf(arena, "%.*f", spelling->decimals, shown);
}

static bool is_whole(double number)
{
    return fabs(number - round(number)) <= 1e-9 * fabs(number);
}

/* As few decimals as lose nothing, up to the significant digits. */
static int decimals_for(const struct lanes *lanes, double unit, double magnitude)
{
    const int most =
        magnitude > 0 ? (int)fmin(fmax(SIGNIFICANT_DIGITS - 1 - floor(log10(magnitude / unit)), 0), 12) : 0;
    int decimals = 0;
    for (size_t lane = 0; lane < lanes->count; lane++)
        for (size_t i = 0; i < lanes->spreads[lane]->count; i++)
            while (decimals < most && !is_whole(lanes->spreads[lane]->values[i] / unit * pow(10, decimals)))
                decimals++;
    return decimals;
}

static struct spelling spelling_for(struct arena *arena, const struct lanes *lanes,
                                    const struct metric *metric)
{
    const double magnitude = fabs(lanes->spreads[lanes->count - 1]->centre);
    struct spelling spelling = {
        .unit = unit_for_display(metric->exactness == EXACT ? 1 : magnitude, metric->unit)};
    spelling.decimals = decimals_for(lanes, spelling.unit.size, magnitude);
    for (size_t i = 0; i < lanes->count; i++) {
        const struct summary *summary = &lanes->spreads[i]->summary;
        const double ends[] = {lanes->spreads[i]->values[0], summary->min, summary->max};
        for (size_t j = 0; j < COUNT_OF(ends); j++)
            spelling.width = MAX(
                spelling.width, isnan(ends[j]) ? 0 : text_width(arena, spell(arena, &spelling, ends[j])) + 2);
    }
    return spelling;
}

/* Only the rows in sight are spelled. */
static void draw_lane(struct area lane, const struct spread *spread, const struct spelling *spelling,
                      size_t per_row)
{
    draw_text(lane, 0, 0, STYLE_BOLD, spread->name);
    for (int32_t y = MAX(lane.top - lane.y, 1); area_shows(lane, y); y++)
        for (size_t i = (size_t)(y - 1) * per_row; i < MIN((size_t)y * per_row, spread->count); i++) {
            const bool is_odd = is_outlier(&spread->summary, spread->values[i]);
            const int32_t end = (int32_t)(i % per_row + 1) * spelling->width - 2;
            draw_text_before(lane, end, y, is_odd ? STYLE_ODD : STYLE_PLAIN,
                             spell(lane.canvas->arena, spelling, spread->values[i]));
            draw_text(lane, end, y, STYLE_ODD, is_odd ? "○" : "");
        }
}

int32_t draw_raw_values(struct area area, int32_t y, const struct sides *sides)
{
    struct arena *arena = area.canvas->arena;
    const struct lanes lanes = lanes_of(sides);
    if (!lanes.count)
        return y;
    const struct spelling spelling = spelling_for(arena, &lanes, sides->metric);
    const char *unit = trim(arena_printf(arena, "%s%s", spelling.unit.prefix, spelling.unit.name));
    const int32_t margin = text_width(arena, arena_printf(arena, "%zu", lanes.longest)) + GUTTER;
    const struct area values = area_part(area, margin, y + 1, area.width, ENDLESS);
    const size_t per_row = (size_t)MAX(lane_area(values, &lanes, 0).width / MAX(spelling.width, 1), 1);
    const int32_t rows = (int32_t)((lanes.longest + per_row - 1) / per_row);

    draw_heading(area, y, arena_printf(arena, "Raw values%s%s", *unit ? " in " : "", unit));
    for (size_t i = 0; i < lanes.count; i++)
        draw_lane(lane_area(values, &lanes, i), lanes.spreads[i], &spelling, per_row);
    for (int32_t row = MAX(values.top - values.y - 1, 0); row < rows && area_shows(values, row + 1); row++)
        draw_text_before(area, margin - GUTTER, y + 2 + row, STYLE_FAINT,
                         arena_printf(arena, "%zu", (size_t)row * per_row + 1));
    return y + 2 + rows;
}
