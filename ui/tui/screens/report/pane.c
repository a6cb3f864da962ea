#include "ui/tui/screens/report/pane.h"

#include "ui/views/history/commits.h"
#include "ui/views/catalog/notes.h"
#include "ui/views/report/totals.h"
#include "ui/tui/widgets/box_plots.h"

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
    const struct report *report = row->report;
    struct phrases note = {0}, context = difference_phrases(arena, &report->differences[row->against]);
    note_add_phrases(arena, &note, row->note);
    range_add_phrases(arena, &context, report->picks[row->against], report->picks[CURRENT]);
    draw_heading(
        area, 0,
        arena_printf(arena, "%s · %s%s", row->series->test, row->series->quantity->title,
                     recorded_for(&report->recorded, row->series->test) ? " · P opens its profiles" : ""));
    int32_t y = 1 + draw_phrases(area, 1, 1, &note);
    y += draw_wrapped(area, y, GREATER(area.height - y - (int32_t)sides.count - 1, 1), STYLE_PLAIN,
                      row->judgement->why);
    y = draw_sides(area, y, &sides, 0, false);
    draw_phrases(area, y, LESSER(area.height - y, 2), &context);
}
