#include "ui/tui/screens/test/distributions.h"

#include "ui/draw/roles.h"
#include "ui/tui/screens/test/heading.h"

enum { MAX_SHAPE_ROWS = 2 };

bool has_distribution(const struct box_plots *boxes)
{
    for (size_t i = 0; i < boxes->count; i++)
        if (box_has_plot(boxes, i) && (boxes->items[i].high > boxes->items[i].low ||
                                       (i >= boxes->first_role && boxes->items[i].count > 1)))
            return true;
    return false;
}

static bool has_deviation(const struct box_plots *boxes)
{
    for (size_t i = 0; i < boxes->count; i++)
        if (box_has_plot(boxes, i) && isfinite(boxes->items[i].summary.cv))
            return true;
    return false;
}

static bool has_samples_off_axis(const struct box_plots *boxes, const struct box_axes *axes)
{
    for (size_t i = 0; i < boxes->count; i++) {
        const struct axis *axis = &axes->items[axes->of_box[i]];
        if (box_has_plot(boxes, i) &&
            (boxes->items[i].summary.min < axis->low || boxes->items[i].summary.max > axis->high))
            return true;
    }
    return false;
}

/* " at +40%" for `before` " at "; "" if the change has no size, as when it is from 0. */
static const char *change_after(struct arena *arena, const char *before, double change)
{
    return isfinite(change) ? arena_printf(arena, "%s%s", before, cell_display(arena, change_cell(change), 0))
                            : "";
}

static const char *comparative(double change, const char *unit)
{
    if (text_equal(unit, "s"))
        return change > 0 ? "slower" : "faster";
    return change > 0 ? "higher" : "lower";
}

static struct styled_line shape_line(struct arena *arena, const struct sample_shape *shape,
                                     const struct spread *spread)
{
    const char *unit = spread->measurement->metric->unit;
    const struct mode *modes = shape->modes;
    struct styled_line line = {0};
    if (shape->has_two_modes)
        styled_line_add(arena, &line, STYLE_ODD, "two modes: %zu samples near %s, %zu near %s",
                        modes[0].count, unit_format(modes[0].centre, unit).text, modes[1].count,
                        unit_format(modes[1].centre, unit).text);
    if (shape->first_phase)
        styled_line_add(arena, &line, STYLE_ODD, "two phases: the first %zu of %zu samples are %s%s",
                        shape->first_phase, spread->count, comparative(shape->first_phase_change, unit),
                        change_after(arena, ", at ", shape->first_phase_change));
    if (shape->warm_up)
        styled_line_add(arena, &line, STYLE_ODD, "warm-up: the first %s%s",
                        shape->warm_up > 1 ? arena_printf(arena, "%zu samples", shape->warm_up) : "sample",
                        change_after(arena, ", at ", shape->warm_up_change));
    if (shape->outliers)
        styled_line_add(arena, &line, STYLE_PLAIN, "%s %zu outlier%s%s", outlier_sign(spread),
                        shape->outliers, plural(shape->outliers),
                        change_after(arena, shape->outliers > 1 ? ", the farthest at " : ", at ",
                                     shape->farthest_change));
    return line;
}

/* Names what stands out in each role's samples; with `is_brief`, only in those of the compared roles. */
static int32_t draw_shapes(struct area area, int32_t y, const struct test_page *page, bool is_brief)
{
    const struct box_plots *boxes = &page->boxes;
    for (size_t i = boxes->first_role; i < boxes->count; i++) {
        if (!box_has_plot(boxes, i) || (is_brief && !box_is_compared(boxes, i)))
            continue;
        const struct styled_line line = shape_line(area.canvas->arena, &page->shapes[i], &boxes->items[i]);
        if (line.count)
            draw_text(area, 0, y, caption_style(box_style(boxes, i), area.canvas->depth),
                      boxes->items[i].name);
        y += draw_styled_line(area_part(area, BOX_NAME_WIDTH, y, area.width, MAX_SHAPE_ROWS), 0,
                              MAX_SHAPE_ROWS, &line);
    }
    return y;
}

int32_t draw_distributions(struct area area, int32_t y, const struct test_page *page, int32_t histogram_rows,
                           struct styled_line remarks)
{
    struct arena *arena = area.canvas->arena;
    if (!has_distribution(&page->boxes))
        return y + draw_styled_line(area, y, UNLIMITED, &remarks);
    const struct box_axes axes = box_plots_axes(&page->boxes, page->shows_outliers);
    if (axes.count > 1)
        styled_line_add(arena, &remarks, STYLE_FAINT, "≈ gap hidden: o shows it");
    else if (has_samples_off_axis(&page->boxes, &axes))
        styled_line_add(arena, &remarks, STYLE_FAINT, "› off the axis: o fits all");
    if (has_deviation(&page->boxes))
        styled_line_add(arena, &remarks, STYLE_FAINT, "± standard deviation");
    draw_heading_with_legend(area, y, "Distributions", remarks);
    y = draw_box_plots(area, y + 1, &page->boxes, histogram_rows, page->shows_outliers);
    return draw_shapes(area, y, page, histogram_rows < 2);
}
