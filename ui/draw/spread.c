#include "ui/draw/spread.h"

enum { MIN_SAMPLES_FOR_BOX = 5, MAX_BIN_CELLS = 3, MAX_RINGS = 12 };

static const double min_axis_span = 0.01;    /* as a fraction of the values */
static const double min_whisker_share = 0.2; /* of an axis */
static const double max_far_share = 0.1;     /* of a spread's samples; more are a second mode */

/* Covers the bulk of each spread, or only the whiskers if a few far samples would take most of the axis. */
static struct axis axis_for_bulk(const struct spread *spreads, size_t count, const char *unit)
{
    struct axis bulk = EMPTY_AXIS(unit), whiskers = EMPTY_AXIS(unit);
    for (size_t i = 0; i < count; i++) {
        axis_cover(&bulk, spreads[i].bulk_low);
        axis_cover(&bulk, spreads[i].bulk_high);
        axis_cover(&whiskers, spreads[i].low);
        axis_cover(&whiskers, spreads[i].high);
    }
    const double span = whiskers.high - whiskers.low;
    for (const struct spread *spread = spreads; spread < spreads + count; spread++) {
        const size_t near = spread_count_up_to(spread, whiskers.high + span) -
                            spread_count_below(spread, whiskers.low - span);
        if ((double)(spread->count - near) > max_far_share * (double)spread->count)
            return bulk;
    }
    return span > 0 && span < min_whisker_share * (bulk.high - bulk.low) ? whiskers : bulk;
}

struct axis axis_for_spreads(const struct spread *spreads, size_t count, const char *unit, bool covers_all)
{
    struct axis axis = axis_for_bulk(spreads, count, unit);
    const double reach = covers_all ? INFINITY : axis.high - axis.low;
    const double lowest = axis.low - reach, highest = axis.high + reach;
    for (const struct spread *spread = spreads; spread < spreads + count; spread++) {
        const size_t first = spread_count_below(spread, lowest), end = spread_count_up_to(spread, highest);
        if (first < end) {
            axis_cover(&axis, spread->sorted[first]);
            axis_cover(&axis, spread->sorted[end - 1]);
        }
    }
    axis_widen(&axis, min_axis_span);
    return axis;
}

const char *outlier_sign(const struct spread *spread)
{
    return spread->outliers > MAX_RINGS ? "·" : "○";
}

/* The index of the first sorted sample from `first` on that lies right of the `cell`; the count if none does.
 */
static size_t first_sample_after(const struct spread *spread, size_t first, const struct axis *axis,
                                 int32_t cell, int32_t width)
{
    for (size_t end = spread->count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (axis_cell(axis, spread->sorted[middle], width) <= cell)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

/* Draws every sample if there are too few for a box; else only outliers, as arrows if beyond the axis. Of the
 * samples in one cell, only the lowest and the highest need a look. */
static void draw_dots_or_outliers(struct area area, int32_t y, const struct spread *spread,
                                  const struct axis *axis, uint16_t style)
{
    for (size_t first = 0, end; first < spread->count; first = end) {
        const int32_t x = axis_cell(axis, spread->sorted[first], area.width);
        end = first_sample_after(spread, first + 1, axis, x, area.width);
        const double low = spread->sorted[first], high = spread->sorted[end - 1];
        if (spread->count < MIN_SAMPLES_FOR_BOX)
            draw_text(area, x, y, style, "●");
        else if (is_outlier(&spread->summary, low) || is_outlier(&spread->summary, high))
            draw_text(area, x, y, STYLE_ODD,
                      low < axis->low     ? "‹"
                      : high > axis->high ? "›"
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
    const size_t end = spread_count_up_to(spread, axis->high);
    size_t first = spread_count_below(spread, axis->low);
    for (int32_t i = 0; i * bin < area.width && first < end; i++) {
        const size_t next = first_sample_after(spread, first, axis, (i + 1) * bin - 1, area.width);
        counts[i] = MIN(next, end) - first;
        tallest = MAX(tallest, counts[i]);
        first = next;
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
