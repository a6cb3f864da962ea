#include "ui/tui/screens/report/pane.h"

#include "ui/tui/widgets/box_plots.h"
#include "ui/views/catalog/notes.h"
#include "ui/views/history/commits.h"
#include "ui/views/report/totals.h"

static struct sides sides_of_row(struct arena *arena, const struct comparison_row *row)
{
    const struct series *series = row->series;
    const struct measurement *measurements[] = {series->sides[CURRENT], series->sides[PREVIOUS],
                                                series->sides[BASELINE]};
    size_t count;
    const double *trend = series_trend(arena, &row->comparison->series_table, series, &count);
    return sides_of(arena, series->metric, row->comparison->run_sets, measurements, trend, count - 1);
}

void draw_report_pane(struct area area, const struct comparison_row *row)
{
    struct arena *arena = area.canvas->arena;
    const struct sides sides = sides_of_row(arena, row);
    const struct comparison *report = row->comparison;
    struct styled_line note = {0}, context = difference_line(arena, &row->column->differences);
    note_add_to_line(arena, &note, row->note);
    range_add_to_line(arena, &context, report->run_sets[row->column->pair.reference],
                      report->run_sets[CURRENT]);
    draw_heading(area, 0,
                 arena_printf(arena, "%s · %s%s", row->series->test, row->series->metric->title,
                              profile_index_find(&report->profile_index, row->series->test)
                                  ? " · P opens its profiles"
                                  : ""));
    int32_t y = 1 + draw_styled_line(area, 1, 1, &note);
    y += draw_wrapped(area, y, MAX(area.height - y - (int32_t)sides.count - 1, 1), STYLE_PLAIN,
                      row->judgement->why);
    y = draw_sides(area, y, &sides, 0, false);
    draw_styled_line(area, y, MIN(area.height - y, 2), &context);
}
