#include "ui/draw/interval.h"

#include "ui/draw/axis.h"

enum { MIN_CELLS_FOR_HALVES = 40 };

static const double reaches[] = {0.05, 0.1, 0.2, 0.3, 0.5, 1};
static const double max_reach_in_doubt = 0.3; /* for the ends of an interval, and a change without one */
static const double reach_per_threshold = 2, room_to_shrink = 1.25;

double interval_reach(const struct interval_plot *plot)
{
    const double least = reach_per_threshold * plot->threshold, change = fabs(plot->change);
    if (!(change < 1))
        return least;
    const double widest = fmax(change, fmax(fabs(plot->low), fabs(plot->high)));
    return fmax(fmax(least, fmin(widest, max_reach_in_doubt)), isnan(plot->low) ? 0 : change);
}

double round_reach(double needed, double present)
{
    for (size_t i = 0; i + 1 < COUNT_OF(reaches); i++)
        if (reaches[i] >= needed * (reaches[i] < present ? room_to_shrink : 1))
            return reaches[i];
    return reaches[COUNT_OF(reaches) - 1];
}

/* The axis takes an odd number of cells, so that 0 is in the middle. */
static int32_t cell_of(struct area line, double value, double reach)
{
    const int32_t half = (line.width - 1) / 2;
    return half + (int32_t)lround(half * fmax(fmin(value / reach, 1), -1));
}

void draw_interval_axis(struct area line, double reach)
{
    struct arena *arena = line.canvas->arena;
    const int32_t steps = line.width >= MIN_CELLS_FOR_HALVES ? 2 : 1, end = cell_of(line, reach, reach) + 1;
    for (int32_t i = -steps; i <= steps; i++) {
        const double value = reach * i / steps;
        const char *label = i ? arena_printf(arena, "%+g%%", 100 * value) : "0";
        const int32_t width = text_width(arena, label);
        draw_text(line, MAX(MIN(cell_of(line, value, reach) - width / 2, end - width), 0), 0, STYLE_FAINT,
                  label);
    }
}

static void draw_guides(struct area line, double threshold, double reach)
{
    for (int32_t side = -1; threshold < reach && side <= 1; side += 2)
        draw_text(line, cell_of(line, side * threshold, reach), 0, STYLE_FAINT, "┊");
    draw_text(line, cell_of(line, 0, reach), 0, STYLE_FAINT, "│");
}

/* Draws `sign` at the value, or an arrow at the end of the axis that the value lies beyond. */
static void draw_point(struct area line, double value, double reach, uint16_t style, const char *sign)
{
    draw_text(line, cell_of(line, value, reach), 0, style, value < -reach ? "‹" : value > reach ? "›" : sign);
}

void draw_interval(struct area line, const struct interval_plot *plot, double reach)
{
    const bool has_ends = !isnan(plot->low) && !isnan(plot->high);
    draw_guides(line, plot->threshold, reach);
    if (has_ends) {
        const int32_t left = cell_of(line, plot->low, reach), right = cell_of(line, plot->high, reach),
                      zero = cell_of(line, 0, reach);
        draw_repeated(line, left, right, 0, plot->style, "─");
        if (left < zero && zero < right)
            draw_text(line, zero, 0, plot->style, "┼");
        draw_point(line, plot->low, reach, plot->style, "├");
        draw_point(line, plot->high, reach, plot->style, "┤");
    }
    if (!isnan(plot->change))
        draw_point(line, plot->change, reach, plot->style, has_ends ? "●" : "○");
}
