#include "ui/draw/axis.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

#include "src/base/units.h"

enum { CELLS_PER_TICK = 7, CELLS_PER_LOG_TICK = 9, MAX_ROWS_PER_TICK = 5, STEPS_TRIED = 6 };

static const double min_ratio_for_log_ticks = 5; /* a shorter logarithmic axis gets evenly spaced values */

static double largest_magnitude(const struct axis *axis)
{
    return fmax(fabs(axis->low), fabs(axis->high));
}

void axis_widen(struct axis *axis, double fraction)
{
    if (axis->low > axis->high || largest_magnitude(axis) == 0)
        *axis = (struct axis){0, 1, axis->unit, false};
    const double missing = fmax(largest_magnitude(axis) * fraction / 2 - axis_half_span(axis), 0);
    axis->low = fmax(axis->low - missing, -DBL_MAX);
    axis->high = fmin(axis->high + missing, DBL_MAX);
}

/* A tick with enough digits to tell it from one that is `step` away. */
static struct tick make_tick(double value, double step, struct display_unit unit)
{
    const double decimals = fmax(ceil(-log10(step / unit.size) - 1e-9), 0);
    const double shown = fabs(value) < step / 1000 ? 0 : value / unit.size;
    struct tick tick = {.value = value};
    if (decimals <= 6 && fabs(shown) < 1e9)
        snprintf(tick.number.text, sizeof tick.number.text, "%.*f", (int)decimals, shown);
    else
        snprintf(tick.number.text, sizeof tick.number.text, "%.4g", shown);
    snprintf(tick.label.text, sizeof tick.label.text, "%.30s%s%.12s", tick.number.text, unit.prefix,
             unit.name);
    return tick;
}

/* The smallest of 1, 2 and 5 times a power of ten that is at least `minimum`. */
static double round_step(double minimum)
{
    const double power = pow(10, floor(log10(minimum))), lead = minimum / power;
    return power * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}

static struct display_unit shared_unit(const struct axis *axis)
{
    return unit_for_display(largest_magnitude(axis), axis->unit);
}

/* The multiples of `step` on the axis, but no more than `max_count`. */
static struct ticks multiples_of(struct arena *arena, const struct axis *axis, double step,
                                 struct display_unit unit, int32_t max_count)
{
    struct ticks ticks = {0};
    const double first = ceil(axis->low / step - 1e-9);
    for (int32_t i = 0; i < max_count && first + i <= axis->high / step + 1e-9; i++)
        *PUSH(arena, &ticks) = make_tick((first + i) * step, step, unit);
    return ticks;
}

/* Ticks with about `max_steps` steps between the ends; with more steps, if that would leave a single tick. */
static struct ticks linear_ticks(struct arena *arena, const struct axis *axis, int32_t max_steps)
{
    const struct display_unit unit = shared_unit(axis);
    struct ticks ticks = {0};
    for (int32_t steps = max_steps; ticks.count < 2 && steps <= max_steps + STEPS_TRIED; steps++)
        ticks =
            multiples_of(arena, axis, unit.size * round_step(axis_half_span(axis) / steps * 2 / unit.size),
                         unit, steps + 1);
    return ticks;
}

/* The powers of ten whose exponent is a multiple of `stride`; with a stride of 0, every power times 1, 2 and
 * 5. Each is round in its own unit, so that 10 to the 9th bytes become 1 GiB. */
static struct ticks decade_ticks(struct arena *arena, const struct axis *axis, int32_t stride)
{
    static const double leads[] = {1, 2, 5}, binary_excess = 1.1; /* covers TiB against TB */
    struct ticks ticks = {0};
    const int32_t last = (int32_t)ceil(log10(axis->high));
    const size_t lead_count = stride ? 1 : COUNT_OF(leads);
    for (int32_t power = (int32_t)floor(log10(axis->low)) - 1; power <= last; power++)
        for (size_t i = 0; i < lead_count && power % MAX(stride, 1) == 0; i++) {
            const double decimal = leads[i] * pow(10, power);
            const struct display_unit unit = unit_for_display(decimal * binary_excess, axis->unit);
            const double value = decimal / pow(10, round(log10(unit.size))) * unit.size;
            if (value >= axis->low && value <= axis->high) {
                struct tick *tick = PUSH(arena, &ticks);
                *tick = make_tick(value, value, unit);
                tick->number = tick->label;
            }
        }
    return ticks;
}

static struct ticks log_ticks(struct arena *arena, const struct axis *axis, int32_t max_count)
{
    if (axis->high / axis->low < min_ratio_for_log_ticks)
        return linear_ticks(arena, axis, max_count);
    struct ticks ticks = decade_ticks(arena, axis, 0);
    for (int32_t stride = 1; ticks.count > (size_t)max_count; stride += 1 + stride / 4) {
        const struct ticks fewer = decade_ticks(arena, axis, stride);
        if (fewer.count < 2)
            break;
        ticks = fewer;
    }
    return ticks;
}

struct ticks axis_ticks(struct arena *arena, const struct axis *axis, int32_t cells)
{
    return axis->is_log ? log_ticks(arena, axis, MAX(cells / CELLS_PER_LOG_TICK, 2))
                        : linear_ticks(arena, axis, MAX(cells / CELLS_PER_TICK, 2));
}

/* One way to lay a linear axis over rows. */
struct row_scale {
    double step, per_row; /* in base units */
    double bottom;        /* the middle of the lowest row, as a multiple of `per_row` */
    double cost;          /* `per_row`, raised for few or crowded ticks; INFINITY if the scale is of no use */
};

/* By what factor a scale would have to be finer to make up for ticks that are crowded, sparse or few. */
static double tick_penalty(int32_t rows, int32_t rows_per_tick, double ticks)
{
    if (rows_per_tick == 1)
        return rows > 4 ? 1.55 : 1.2;
    if (rows_per_tick > MAX_ROWS_PER_TICK)
        return 1.2 + 0.04 * (rows_per_tick - MAX_ROWS_PER_TICK);
    return ticks < 3 && rows > MAX_ROWS_PER_TICK ? 1.2 : 1;
}

static struct row_scale try_row_scale(const struct axis *axis, int32_t rows, double step,
                                      int32_t rows_per_tick)
{
    struct row_scale scale = {step, step / rows_per_tick, .cost = INFINITY};
    const double lowest = round(axis->low / scale.per_row), highest = round(axis->high / scale.per_row);
    const double spare = rows - 1 - (highest - lowest);
    scale.bottom = fmax(lowest - floor(spare / 2), axis->low >= 0 ? 0 : -INFINITY);
    const double ticks =
        floor((scale.bottom + rows - 1) / rows_per_tick) - ceil(scale.bottom / rows_per_tick) + 1;
    if (spare >= 0 && ticks >= 2)
        scale.cost = scale.per_row * tick_penalty(rows, rows_per_tick, ticks);
    return scale;
}

struct ticks axis_fit_to_rows(struct arena *arena, struct axis *axis, int32_t rows)
{
    if (axis->is_log) {
        const double margin = exp((log(axis->high) - log(axis->low)) / (4 * MAX(rows, 1)));
        axis->low = fmax(axis->low / margin, DBL_MIN);
        axis->high = fmin(axis->high * margin, DBL_MAX);
        return log_ticks(arena, axis, MAX((2 * rows + 1) / 3, 2));
    }
    const struct display_unit unit = shared_unit(axis);
    struct row_scale best = {.cost = INFINITY};
    double step = round_step(axis_half_span(axis) / MAX(rows, 1) * 2 / unit.size);
    for (int32_t i = 0; i < STEPS_TRIED; i++) {
        for (int32_t rows_per_tick = 1; rows_per_tick < rows; rows_per_tick++) {
            const struct row_scale scale = try_row_scale(axis, rows, step * unit.size, rows_per_tick);
            best = scale.cost < best.cost ? scale : best;
        }
        step = round_step(1.5 * step);
    }
    const double low = (best.bottom - 0.5) * best.per_row, high = (best.bottom + rows - 0.5) * best.per_row;
    if (!isfinite(best.cost) || !isfinite(low) || !isfinite(high))
        return linear_ticks(arena, axis, 2);
    *axis = (struct axis){low, high, axis->unit, false};
    return multiples_of(arena, axis, best.step, unit, rows);
}

void draw_axis(struct area area, int32_t y, const struct axis *axis)
{
    const struct ticks ticks = axis_ticks(area.canvas->arena, axis, area.width);
    int32_t end = area.width;
    for (size_t i = ticks.count; i-- > 0;) {
        const struct tick *tick = &ticks.items[i];
        const char *text = i + 1 == ticks.count ? tick->label.text : tick->number.text;
        const int32_t width = text_width(area.canvas->arena, text);
        const int32_t centred =
            axis_cell(axis, tick->value, area.width) - (int32_t)strlen(tick->number.text) / 2;
        const int32_t x = MAX(MIN(centred, area.width - width), 0);
        if (x + width > end)
            continue;
        draw_text(area, x, y, STYLE_FAINT, text);
        end = x - 1;
    }
}
