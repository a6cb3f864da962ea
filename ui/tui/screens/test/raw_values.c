#include "ui/tui/screens/test/raw_values.h"

#include "src/base/text.h"
#include "ui/draw/roles.h"
#include "ui/tui/screens/test/lanes.h"

enum { SIGNIFICANT_DIGITS = 7 };

static const char *format_value(struct arena *arena, const struct raw_format *format, double value)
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
        for (size_t i = 0; i < lanes->items[lane].spread->count; i++)
            while (decimals < max_decimals &&
                   !is_nearly_whole(lanes->items[lane].spread->values[i] / scale * pow(10, decimals)))
                decimals++;
    return decimals;
}

static struct raw_format choose_format(struct arena *arena, const struct lanes *lanes,
                                       const struct metric *metric)
{
    const double magnitude = fabs(lanes->items[lanes->count - 1].spread->centre);
    struct raw_format format = {
        .unit = unit_for_display(metric->exactness == EXACT ? 1 : magnitude, metric->unit)};
    format.decimals = decimals_for(lanes, format.unit.size, magnitude);
    for (size_t i = 0; i < lanes->count; i++) {
        const struct summary *summary = &lanes->items[i].spread->summary;
        const double ends[] = {lanes->items[i].spread->values[0], summary->min, summary->max};
        for (size_t j = 0; j < COUNT_OF(ends); j++)
            format.width =
                MAX(format.width,
                    isnan(ends[j]) ? 0 : text_width(arena, format_value(arena, &format, ends[j])) + 2);
    }
    return format;
}

struct raw_format raw_format_of(struct arena *arena, const struct box_plots *boxes)
{
    const struct lanes lanes = lanes_of(boxes);
    return lanes.count ? choose_format(arena, &lanes, boxes->metric) : (struct raw_format){0};
}

/* Draws one role's values, `per_row` to a row. Formats only the rows that are in sight. */
static void draw_lane_values(struct area lane, const struct lane *values, const struct raw_format *format,
                             size_t per_row)
{
    const struct spread *spread = values->spread;
    draw_text(lane, 0, 0, caption_style(values->style, lane.canvas->depth) | STYLE_BOLD, spread->name);
    for (int32_t y = MAX(lane.top - lane.y, 1); area_shows_row(lane, y); y++)
        for (size_t i = (size_t)(y - 1) * per_row; i < MIN((size_t)y * per_row, spread->count); i++) {
            const bool is_odd = is_outlier(&spread->summary, spread->values[i]);
            const int32_t end = (int32_t)(i % per_row + 1) * format->width - 2;
            draw_text_before(lane, end, y, is_odd ? STYLE_ODD : STYLE_PLAIN,
                             format_value(lane.canvas->arena, format, spread->values[i]));
            draw_text(lane, end, y, STYLE_ODD, is_odd ? "○" : "");
        }
}

int32_t draw_raw_values(struct area area, int32_t y, const struct box_plots *boxes,
                        const struct raw_format *format)
{
    struct arena *arena = area.canvas->arena;
    const struct lanes lanes = lanes_of(boxes);
    if (!lanes.count || (lanes.longest < 2 && boxes->metric->exactness != EXACT))
        return y;
    const char *unit = trim(arena_printf(arena, "%s%s", format->unit.prefix, format->unit.name));
    const int32_t margin = text_width(arena, arena_printf(arena, "%zu", lanes.longest)) + LANE_GAP;
    const struct area values = area_part(area, margin, y + 1, area.width, UNLIMITED);
    const size_t per_row = (size_t)MAX(lane_area(values, &lanes, 0).width / MAX(format->width, 1), 1);
    const int32_t rows = (int32_t)((lanes.longest + per_row - 1) / per_row);

    draw_heading(area, y, arena_printf(arena, "Raw values%s%s", *unit ? " in " : "", unit));
    for (size_t i = 0; i < lanes.count; i++)
        draw_lane_values(lane_area(values, &lanes, i), &lanes.items[i], format, per_row);
    for (int32_t row = MAX(values.top - values.y - 1, 0); row < rows && area_shows_row(values, row + 1);
         row++)
        draw_text_before(area, margin - LANE_GAP, y + 2 + row, STYLE_FAINT,
                         arena_printf(arena, "%zu", (size_t)row * per_row + 1));
    return y + 2 + rows;
}
