#include "ui/views/profile/growth_cells.h"

#include <math.h>

static const double max_exact_count = 0x1p53; /* a double holds every whole number up to this */

struct cell growth_cell(const struct growth_scale *scale, double figure, bool is_change)
{
    const bool has_fractions = scale->before.profile->decimals || scale->after.profile->decimals;
    const char *unit = scale->basis == BASIS_TIME ? "s" : profile_unit(scale->after.profile);
    if (scale->basis == BASIS_SHARE)
        return is_change ? share_difference_cell(figure) : share_cell(figure);
    if (*unit || has_fractions || fmax(scale->before.total, scale->after.total) > max_exact_count) {
        struct cell cell = is_change ? value_difference_cell(figure, unit) : value_cell(figure, unit);
        cell.is_coarse = scale->basis == BASIS_TIME; /* a share of samples has no fourth digit */
        return cell;
    }
    const uint64_t size = (uint64_t)round(fabs(figure));
    if (!is_change)
        return u64_cell(size);
    return figure < 0 ? u64_difference_cell(size, 0) : u64_difference_cell(0, size);
}

static uint16_t growth_style(const struct growth *growth)
{
    return !growth->is_notable ? STYLE_FAINT : growth->change > 0 ? STYLE_BAD : STYLE_GOOD;
}

struct cell growth_change_cell(const struct growth_scale *scale, const struct growth *growth)
{
    return styled_cell(growth_cell(scale, growth->change, true), growth_style(growth));
}

const char *growth_figure_text(struct arena *arena, const struct growth_scale *scale, double figure,
                               bool is_change)
{
    return cell_display(arena, growth_cell(scale, figure, is_change), 0);
}

const char *growth_text(struct arena *arena, const struct growth_scale *scale, const struct growth *growth)
{
    if (growth->change == 0)
        return arena_printf(arena, "%s in both", growth_figure_text(arena, scale, growth->after, false));
    return arena_printf(arena, "%s → %s (%s)", growth_figure_text(arena, scale, growth->before, false),
                        growth_figure_text(arena, scale, growth->after, false),
                        growth_figure_text(arena, scale, growth->change, true));
}

void add_growth(struct arena *arena, struct styled_line *line, const char *label,
                const struct growth_scale *scale, const struct growth *growth)
{
    styled_line_add(arena, line, growth->is_notable ? growth_style(growth) : STYLE_PLAIN, "%s %s", label,
                    growth_text(arena, scale, growth));
}

/* The error of a change, without a sign. That of a share is in points, and cannot exceed the whole. */
static const char *error_text(struct arena *arena, const struct growth_scale *scale, double error)
{
    const bool is_share = scale->basis == BASIS_SHARE;
    const char *text = growth_figure_text(arena, scale, is_share ? fmin(error, 1) : error, is_share);
    return text + (*text == '+');
}

void add_sampling_error(struct arena *arena, struct styled_line *line, const struct growth_scale *scale,
                        const struct growth *growth)
{
    if (growth->noise > 0 && growth->change != 0)
        styled_line_add(arena, line, STYLE_FAINT, "%s sampling error (±%s)",
                        fabs(growth->change) > growth->noise ? "beyond" : "within",
                        error_text(arena, scale, growth->noise));
}
