#include "ui/views/layout/positions_plot.h"

#include "ui/draw/spread.h"

enum { SIDE_ROWS = 2, HISTOGRAM_ROWS = 3, AXIS_ROWS = 1 };

int32_t positions_plot_rows(const struct call_view *view)
{
    return SIDE_ROWS + (view->earlier ? SIDE_ROWS : HISTOGRAM_ROWS) + AXIS_ROWS;
}

/* A spread with the weighted quartiles. No position counts as an outlier, so the whiskers reach both ends. */
static struct spread spread_of_positions(struct arena *arena, const struct positions *positions)
{
    double *values = NEW(arena, double, positions->count);
    for (size_t i = 0; i < positions->count; i++)
        values[i] = positions->occurrences[i].position;
    return (struct spread){.values = values,
                           .sorted = values,
                           .count = positions->count,
                           .summary = {.q1 = positions->q1, .q3 = positions->q3},
                           .centre = positions->median,
                           .low = positions->count ? values[0] : NAN,
                           .high = positions->count ? values[positions->count - 1] : NAN};
}

/* Writes one line: the side's name, unless NULL, and the median, quartiles and range of its positions. */
static void draw_figures(struct area area, int32_t y, const char *side, const struct spread *spread)
{
    struct arena *arena = area.canvas->arena;
    struct styled_line figures = {0};
    if (side)
        styled_line_add(arena, &figures, STYLE_BOLD, "%s", side);
    if (spread->count > 1) {
        styled_line_add(arena, &figures, STYLE_PLAIN, "%zu traces", spread->count);
        styled_line_add(arena, &figures, STYLE_PLAIN, "median %.10g", spread->centre);
        styled_line_add(arena, &figures, STYLE_PLAIN, "middle half %.10g to %.10g", spread->summary.q1,
                        spread->summary.q3);
        styled_line_add(arena, &figures, STYLE_PLAIN, "all %.0f to %.0f", spread->low, spread->high);
    } else if (spread->count) {
        styled_line_add(arena, &figures, STYLE_PLAIN, "position %.0f", spread->low);
    } else {
        styled_line_add(arena, &figures, STYLE_FAINT, "never called");
    }
    draw_styled_line(area, y, 1, &figures);
}

void draw_positions(struct area area, const struct call_view *view, const struct paired_call *call)
{
    const struct axis axis = {1, (double)MAX(view->longest, 2), "", false};
    const struct spread earlier = spread_of_positions(area.canvas->arena, &call->earlier),
                        later = spread_of_positions(area.canvas->arena, &call->later);
    const int32_t axis_row = positions_plot_rows(view) - AXIS_ROWS;
    if (view->earlier) {
        draw_figures(area, 0, view->kind == ONE_TRACE ? "file" : "A", &earlier);
        draw_box_plot(area, 1, &earlier, &axis, STYLE_PREVIOUS);
        draw_figures(area, SIDE_ROWS, view->kind == ONE_TRACE ? view->later : "B", &later);
    } else {
        draw_figures(area, 0, NULL, &later);
        draw_histogram(area_part(area, 0, 1, area.width, HISTOGRAM_ROWS), &later, &axis, STYLE_CURRENT);
    }
    draw_box_plot(area, axis_row - 1, &later, &axis, STYLE_CURRENT);
    draw_axis(area, axis_row, &axis);
}
