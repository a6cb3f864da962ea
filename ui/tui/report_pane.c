#include "ui/tui/report_pane.h"

#include "ui/tables/totals.h"
#include "ui/tui/sides.h"

static struct sides sides_of_row(struct arena *arena, const struct report_row *row)
{
    const struct series *series = row->series;
    const struct measurement *measurements[] = {series->sides[CURRENT], series->sides[PREVIOUS],
                                                series->sides[BASELINE]};
    size_t count;
    const double *trend = series_trend(arena, &row->report->lineup, series, &count);
    return sides_of(arena, series->quantity, row->report->picks, measurements, trend, count - 1);
}

void draw_report_pane(struct area area, const struct report_row *row)
{
    struct arena *arena = area.canvas->arena;
    const struct sides sides = sides_of_row(arena, row);
    const struct phrases differences = difference_phrases(arena, &row->report->differences[row->against]);
    const int32_t why_rows = GREATER(area.height - (int32_t)sides.count - 2, 1); /* beside heading and axis */
    draw_heading(area, 0, arena_printf(arena, "%s · %s", row->series->test, row->series->quantity->title));
    const int32_t y = 1 + draw_wrapped(area, 1, why_rows, STYLE_PLAIN, row->judgement->why);
    draw_phrases(area, draw_sides(area, y, &sides, 0, false), 1, &differences);
}
