#include "ui/draw/spread.h"

enum { MIN_SAMPLES_FOR_BOX = 5, MAX_BIN_CELLS = 3, MAX_RINGS = 12 };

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

const char *outlier_sign(const struct spread *spread)
{
    return spread->outliers > MAX_RINGS ? "·" : "○";
}

/* Draws every sample if there are too few for a box; else only outliers, as arrows if beyond the axis. */
static void draw_dots_or_outliers(struct area area, int32_t y, const struct spread *spread,
                                  const struct axis *axis, uint16_t style)
{
    for (size_t i = 0; i < spread->count; i++) {
        const double value = spread->values[i];
        const int32_t x = axis_cell(axis, value, area.width);
        if (spread->count < MIN_SAMPLES_FOR_BOX)
            draw_text(area, x, y, style, "●");
        else if (is_outlier(&spread->summary, value))
            draw_text(area, x, y, STYLE_ODD,
                      value < axis->low    ? "‹"
                      : value > axis->high ? "›"
                                           : outlier_sign(spread));
    }
}

void draw_box_plot(struct area area, int32_t y, const struct spread *spread, const struct axis *axis,
                   uint16_t style)
{
    if (!spread->count || !area_shows_row(area, y))
        return;
    const int32_t left = axis_cell(axis, spread->low, area.width),
                  right = axis_cell(axis, spread->high, area.width);
    draw_repeated(area, left, right, y, style, "─");
    draw_text(area, left, y, style, "├");
    draw_text(area, right, y, style, "┤");
    const bool has_box = spread->count >= MIN_SAMPLES_FOR_BOX;
    if (has_box)
        draw_repeated(area, axis_cell(axis, spread->summary.q1, area.width),
                      axis_cell(axis, spread->summary.q3, area.width) + 1, y, style,
                      line_signs_in_use() == LINES_OF_BLOCKS ? "═" : "━"); /* a console has no heavy lines */
    draw_dots_or_outliers(area, y, spread, axis, style);
    if (has_box)
        draw_text(area, axis_cell(axis, spread->centre, area.width), y, style | STYLE_BOLD, "●");
}

/* The width of a bin in cells: half of what Freedman and Diaconis advise, so that two modes stay apart. */
static int32_t bin_cells(const struct spread *spread, const struct axis *axis, int32_t width)
{
    const int32_t middle_half =
        axis_cell(axis, spread->summary.q3, width) - axis_cell(axis, spread->summary.q1, width);
    return (int32_t)clamp(round(middle_half / cbrt((double)MAX(spread->count, 1))), 1, MAX_BIN_CELLS);
}

void draw_histogram(struct area area, const struct spread *spread, const struct axis *axis, uint16_t style)
{
    if (area.top >= area.bottom)
        return;
    const int32_t bin = bin_cells(spread, axis, area.width);
    size_t *counts = NEW(area.canvas->arena, size_t, (size_t)area.width + 1), tallest = 2;
    for (size_t i = 0; i < spread->count; i++) {
        if (spread->values[i] < axis->low || spread->values[i] > axis->high)
            continue;
        const size_t count = ++counts[axis_cell(axis, spread->values[i], area.width) / bin];
        tallest = MAX(tallest, count);
    }
    /* The tallest bar leaves a gap to whatever is drawn above. */
    const size_t full = (size_t)(BAR_LEVELS * area.height - 1);
    for (int32_t x = 0; x < area.width; x++) {
        /* Rounded up, so that a single sample among thousands still shows. */
        int32_t eighths = (int32_t)((counts[x / bin] * full + tallest - 1) / tallest);
        for (int32_t y = area.height - 1; eighths > 0; y--, eighths -= BAR_LEVELS)
            draw_text(area, x, y, style, bar_sign(MIN(eighths, BAR_LEVELS)));
    }
}
