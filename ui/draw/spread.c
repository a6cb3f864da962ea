#include "ui/draw/spread.h"

enum { MIN_SAMPLES_FOR_BOX = 5 };

static const double min_axis_span = 0.01; /* as a fraction of the values */

struct axis axis_for_spreads(const struct spread *spreads, size_t count, const char *unit, bool covers_all)
{
    struct axis axis = EMPTY_AXIS(unit);
    for (size_t i = 0; i < count; i++) {
        axis_cover(&axis, spreads[i].bulk_low);
        axis_cover(&axis, spreads[i].bulk_high);
    }
    const double reach = covers_all ? INFINITY : axis.high - axis.low;
    const double lowest = axis.low - reach, highest = axis.high + reach;
    for (const struct spread *spread = spreads; spread < spreads + count; spread++)
        for (size_t i = 0; i < spread->count; i++)
            if (spread->values[i] >= lowest && spread->values[i] <= highest)
                axis_cover(&axis, spread->values[i]);
    axis_widen(&axis, min_axis_span);
    return axis;
}

/* Draws every sample if there are too few for a box; else only outliers, as arrows if beyond the axis. */
static void draw_dots_or_outliers(struct area area, int32_t y, const struct spread *spread,
                                  const struct axis *axis)
{
    for (size_t i = 0; i < spread->count; i++) {
        const double value = spread->values[i];
        const int32_t x = axis_cell(axis, value, area.width);
        if (spread->count < MIN_SAMPLES_FOR_BOX)
            draw_text(area, x, y, STYLE_PLAIN, "●");
        else if (is_outlier(&spread->summary, value))
            draw_text(area, x, y, STYLE_ODD, value < axis->low ? "‹" : value > axis->high ? "›" : "○");
    }
}

void draw_box_plot(struct area area, int32_t y, const struct spread *spread, const struct axis *axis)
{
    if (!spread->count || !area_shows_row(area, y))
        return;
    const int32_t left = axis_cell(axis, spread->low, area.width),
                  right = axis_cell(axis, spread->high, area.width);
    draw_repeated(area, left, right, y, STYLE_PLAIN, "─");
    draw_text(area, left, y, STYLE_PLAIN, "├");
    draw_text(area, right, y, STYLE_PLAIN, "┤");
    draw_dots_or_outliers(area, y, spread, axis);
    if (spread->count < MIN_SAMPLES_FOR_BOX)
        return;
    draw_repeated(area, axis_cell(axis, spread->summary.q1, area.width),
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
