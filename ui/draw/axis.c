#include "ui/draw/axis.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

#include "src/base/units.h"

enum { CELLS_PER_TICK = 7 };

void axis_cover(struct axis *axis, double value)
{
    axis->low = fmin(axis->low, value);
    axis->high = fmax(axis->high, value);
}

static double largest_magnitude(const struct axis *axis)
{
    return fmax(fabs(axis->low), fabs(axis->high));
}

/* Half of the distance between the ends, since the whole distance could overflow. */
static double half_span(const struct axis *axis)
{
    return axis->high / 2 - axis->low / 2;
}

void axis_widen(struct axis *axis, double fraction)
{
    if (axis->low > axis->high || largest_magnitude(axis) == 0)
        *axis = (struct axis){0, 1, axis->unit};
    const double missing = fmax(largest_magnitude(axis) * fraction / 2 - half_span(axis), 0);
    axis->low = fmax(axis->low - missing, -DBL_MAX);
    axis->high = fmin(axis->high + missing, DBL_MAX);
}

int32_t axis_cell(const struct axis *axis, double value, int32_t cells)
{
    const double share = (value / 2 - axis->low / 2) / half_span(axis);
    return (int32_t)lround(fmin(fmax(share, 0), 1) * MAX(cells - 1, 0)); /* fmax turns NAN into 0 */
}

struct short_text axis_label(const struct axis *axis, double value, double step, bool with_unit)
{
    const struct display_unit unit = unit_for_display(largest_magnitude(axis), axis->unit);
    const double decimals = fmax(ceil(-log10(step / unit.size) - 1e-9), 0);
    const double shown = fabs(value) < step / 1000 ? 0 : value / unit.size;
    const char *prefix = with_unit ? unit.prefix : "", *name = with_unit ? unit.name : "";
    struct short_text out;
    if (decimals <= 6 && fabs(shown) < 1e9)
        snprintf(out.text, sizeof out.text, "%.*f%s%.12s", (int)decimals, shown, prefix, name);
    else
        snprintf(out.text, sizeof out.text, "%.4g%s%.12s", shown, prefix, name);
    return out;
}

/* The smallest of 1, 2 and 5 times a power of ten that is at least `minimum`. */
static double round_step(double minimum)
{
    const double power = pow(10, floor(log10(minimum))), lead = minimum / power;
    return power * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}

void draw_axis(struct area area, int32_t y, const struct axis *axis)
{
    const double size = unit_for_display(largest_magnitude(axis), axis->unit).size;
    const int32_t max_ticks = MAX(area.width / CELLS_PER_TICK, 2);
    const double step = size * round_step(half_span(axis) / max_ticks * 2 / size);
    const double last = floor(axis->high / step);
    int32_t end = area.width;
    for (int32_t i = 0; i <= max_ticks && (last - i) * step >= axis->low; i++) {
        const double value = (last - i) * step;
        const struct short_text label = axis_label(axis, value, step, i == 0);
        const int32_t width = text_width(area.canvas->arena, label.text);
        const int32_t centred = axis_cell(axis, value, area.width) -
                                (int32_t)strlen(axis_label(axis, value, step, false).text) / 2;
        const int32_t x = MAX(MIN(centred, area.width - width), 0);
        if (x + width > end)
            continue;
        draw_text(area, x, y, STYLE_FAINT, label.text);
        end = x - 1;
    }
}

const char *bar_sign(int32_t eighths)
{
    static const char *const bars[BAR_LEVELS] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    return bars[eighths - 1];
}
