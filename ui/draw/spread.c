#include "ui/draw/spread.h"

enum { MIN_FOR_BOX = 5, BAR_LEVELS = 8 };

static const double least_span = 0.01; /* of the values */

static void take_stated_summary(struct spread *spread)
{
    const struct measurement *measurement = spread->measurement;
    const double centre = spread->centre, stddev = measurement->stddev;
    spread->summary = summarize(NULL, 0);
    spread->summary.count = measurement->summarized;
    *(measurement->statistic == STATISTIC_MEAN ? &spread->summary.mean : &spread->summary.median) = centre;
    spread->summary.stddev = stddev;
    spread->summary.cv = centre != 0 ? stddev / fabs(centre) : NAN;
    if (isfinite(fabs(centre) + stddev)) {
        spread->low = spread->bulk_low = centre - stddev;
        spread->high = spread->bulk_high = centre + stddev;
    }
}

static void find_ranges(struct spread *spread, const double *sorted)
{
    size_t below = 0, above = 0;
    const size_t last = spread->count - 1, few = MAX(spread->count / 100, 1);
    while (below < last && is_outlier(&spread->summary, sorted[below]))
        below++;
    while (above < last && is_outlier(&spread->summary, sorted[last - above]))
        above++;
    spread->outliers = below + above;
    spread->low = sorted[below];
    spread->high = sorted[last - above];
    spread->bulk_low = sorted[MIN(below, few)];
    spread->bulk_high = sorted[last - MIN(above, few)];
}

struct spread spread_of(struct arena *arena, const char *name, const struct measurement *measurement)
{
    struct spread spread = {
        .name = name, .measurement = measurement, .low = NAN, .high = NAN, .bulk_low = NAN, .bulk_high = NAN};
    if (measurement) {
        spread.values = measurement->samples.items;
        spread.count = measurement->samples.count;
    }
    spread.summary = summarize(spread.values, spread.count);
    spread.centre = spread.summary.median;
    if (spread.count)
        find_ranges(&spread, sorted_copy(arena, spread.values, spread.count));
    if (spread.count && measurement->statistic)
        take_stated_summary(&spread);
    return spread;
}

struct axis spreads_axis(const struct spread *spreads, size_t count, const char *unit, bool whole)
{
    struct axis axis = EMPTY_AXIS(unit);
    for (size_t i = 0; i < count; i++) {
        axis_cover(&axis, spreads[i].bulk_low);
        axis_cover(&axis, spreads[i].bulk_high);
    }
    const double reach = whole ? INFINITY : axis.high - axis.low;
    const double lowest = axis.low - reach, highest = axis.high + reach;
    for (const struct spread *spread = spreads; spread < spreads + count; spread++)
        for (size_t i = 0; i < spread->count; i++)
            if (spread->values[i] >= lowest && spread->values[i] <= highest)
                axis_cover(&axis, spread->values[i]);
    axis_widen(&axis, least_span);
    return axis;
}

static void draw_samples(struct area area, int32_t y, const struct spread *spread, const struct axis *axis)
{
    for (size_t i = 0; i < spread->count; i++) {
        const double value = spread->values[i];
        const int32_t x = axis_cell(axis, value, area.width);
        if (spread->count < MIN_FOR_BOX)
            draw_text(area, x, y, STYLE_PLAIN, "●");
        else if (is_outlier(&spread->summary, value))
            draw_text(area, x, y, STYLE_ODD, value < axis->low ? "‹" : value > axis->high ? "›" : "○");
    }
}

void draw_box(struct area area, int32_t y, const struct spread *spread, const struct axis *axis)
{
    if (!spread->count || !area_shows(area, y))
        return;
    const int32_t left = axis_cell(axis, spread->low, area.width),
                  right = axis_cell(axis, spread->high, area.width);
    draw_run(area, left, right, y, STYLE_PLAIN, "─");
    draw_text(area, left, y, STYLE_PLAIN, "├");
    draw_text(area, right, y, STYLE_PLAIN, "┤");
    draw_samples(area, y, spread, axis);
    if (spread->count < MIN_FOR_BOX)
        return;
    draw_run(area, axis_cell(axis, spread->summary.q1, area.width),
             axis_cell(axis, spread->summary.q3, area.width) + 1, y, STYLE_PLAIN, "▒");
    draw_text(area, axis_cell(axis, spread->centre, area.width), y, STYLE_PLAIN, "█");
}

void draw_histogram(struct area area, const struct spread *spread, const struct axis *axis)
{
    size_t *counts = NEW(area.canvas->arena, size_t, (size_t)area.width + 1), tallest = 2;
    for (size_t i = 0; i < spread->count; i++) {
        if (spread->values[i] < axis->low || spread->values[i] > axis->high)
            continue;
        const size_t count = ++counts[axis_cell(axis, spread->values[i], area.width)];
        tallest = MAX(tallest, count);
    }
    for (int32_t x = 0; x < area.width; x++) {
        /* Rounded up, so that a single sample among thousands still shows. */
        int32_t eighths = (int32_t)((counts[x] * BAR_LEVELS * (size_t)area.height + tallest - 1) / tallest);
        for (int32_t y = area.height - 1; eighths > 0; y--, eighths -= BAR_LEVELS)
            draw_text(area, x, y, STYLE_PLAIN, bar_sign(MIN(eighths, BAR_LEVELS)));
    }
}
