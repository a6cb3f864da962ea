#include "ui/views/history/chart.h"

#include "src/analysis/rules/rule.h"
#include "src/base/intern.h"
#include "ui/draw/roles.h"
#include "ui/views/history/commits.h"
#include "ui/views/history/point_labels.h"
#include "ui/views/history/value_axis.h"
#include "ui/views/verdict_cells.h"

enum { USUAL_MARGIN = 9, MIN_CELLS_FOR_DOTS = 8 /* for each point */, CELLS_PER_RULE = 18 };

static bool has_result(const struct charted_history *history, size_t point)
{
    for (const struct charted_line *line = history->lines; line < history->lines + history->line_count;
         line++)
        if (!isnan(line->ranges[point].centre) || line->ranges[point].failed)
            return true;
    return history->roles && run_set_point_index(history->roles[CURRENT]) == point;
}

static void set_points(struct arena *arena, struct charted_history *history, const struct run_set *points,
                       size_t count)
{
    history->points = points;
    history->names = NEW(arena, const char *, count);
    for (size_t i = 0; i < count; i++)
        history->names[i] = brief_label(arena, points[i]);
    history->axis_names = axis_point_names(arena, history->names, count);
    history->end = count;
    while (history->end > 1 && !has_result(history, history->end - 1))
        history->end--;
    while (history->first + 1 < history->end && !has_result(history, history->first))
        history->first++;
    history->is_dated = points_are_dated(arena, points + history->first, history->end - history->first);
}

struct charted_history chart_history(struct arena *arena, const struct history_summary *summary,
                                     struct changes changes, const struct run_set *roles,
                                     struct judged_points judged)
{
    struct charted_history history = {.lines = {{summary->ranges, NULL, series_style(0)}},
                                      .line_count = 1,
                                      .unit = summary->metric->unit,
                                      .is_exact = summary->metric->exactness == EXACT,
                                      .changes = changes,
                                      .roles = roles,
                                      .judged = judged,
                                      .band = noise_band_of(arena, summary, &changes, judged)};
    struct run_set *points = NEW(arena, struct run_set, summary->count);
    for (size_t i = 0; i < summary->count; i++)
        points[i] = summary->summaries[i].run_set;
    set_points(arena, &history, points, summary->count);
    return history;
}

/* For each of the overlay's points, that of the first machine which has it. */
static const struct run_set *overlay_points(struct arena *arena, const struct overlay *overlay)
{
    struct run_set *points = NEW(arena, struct run_set, overlay->point_count);
    struct interner labels = {0};
    for (size_t i = 0; i < overlay->point_count; i++)
        if (overlay->has_one_machine)
            points[i] = machine_point(overlay->lines->history->machine, i);
        else
            intern(arena, &labels, overlay->labels[i]);
    for (size_t line = overlay->line_count; !overlay->has_one_machine && line-- > 0;) {
        const struct machine *machine = overlay->lines[line].history->machine;
        for (size_t i = 0; i < machine->order_count; i++)
            points[intern(arena, &labels, machine->orders[i].label)].order = &machine->orders[i];
    }
    return points;
}

struct charted_history chart_overlay(struct arena *arena, const struct overlay *overlay,
                                     struct changes changes, const struct run_set *roles)
{
    struct charted_history history = {.line_count = overlay->line_count,
                                      .unit = overlay->unit,
                                      .is_exact = overlay->lines->history->metric->exactness == EXACT,
                                      .changes = overlay->has_one_machine ? changes : (struct changes){0},
                                      .roles = overlay->has_one_machine ? roles : NULL};
    for (size_t i = 0; i < overlay->line_count; i++)
        history.lines[i] =
            (struct charted_line){overlay->lines[i].ranges,
                                  overlay->line_count > 1 ? overlay->lines[i].sign : NULL, series_style(i)};
    set_points(arena, &history, overlay_points(arena, overlay), overlay->point_count);
    return history;
}

/* A zoomed window moves by half its width at a time, so that most moves of the cursor redraw no line. */
static void choose_points(struct history_chart *chart, const struct charted_history *history,
                          const struct chart_window *window)
{
    const size_t all = history->end - history->first;
    chart->first = history->first;
    chart->count = window->shown && window->cursor ? MIN(window->shown, all) : all;
    if (chart->count == all)
        return;
    const size_t half = MAX(chart->count / 2, 1),
                 from_end = history->end - 1 - MIN(*window->cursor, history->end - 1);
    const size_t hidden = (from_end - MIN(from_end, half / 2)) / half * half;
    chart->first = history->end - chart->count - MIN(hidden, all - chart->count);
}

static bool shows_point(const struct history_chart *chart, size_t point)
{
    return point >= chart->first && point < chart->first + chart->count;
}

static bool shows_change(const struct history_chart *chart, const struct change *change)
{
    return change->last >= chart->first && change->first < chart->first + chart->count;
}

static void add_band(struct arena *arena, struct history_chart *chart, const struct noise_band *band)
{
    for (size_t i = chart->first; band->ranges && i < chart->first + chart->count; i++)
        if (!isnan(band->ranges[i].low) && !isnan(band->ranges[i].high))
            *PUSH(arena, &chart->chart.band) = (struct chart_range){
                (double)i - 0.5, (double)i + 0.5, band->ranges[i].low, band->ranges[i].high, STYLE_FAINT};
}

uint16_t change_style_at(const struct changes *changes, size_t point)
{
    for (size_t i = 0; i < changes->count; i++)
        if (point >= changes->items[i].first && point <= changes->items[i].last)
            return verdict_looks[changes->items[i].verdict].style;
    return STYLE_PLAIN;
}

/* The colour of the stretch that leads to a point: that of a change there or, up to current, of the verdict.
 */
static uint16_t stretch_style(const struct charted_history *history, size_t point)
{
    const uint16_t style = change_style_at(&history->changes, point);
    const struct judged_points *judged = &history->judged;
    const bool is_judged = judged->judgement && point == judged->current && history->roles &&
                           history->roles[PREVIOUS].order && judged->reference < point &&
                           judged->reference == run_set_point_index(history->roles[PREVIOUS]);
    return is_judged && style == STYLE_PLAIN ? verdict_looks[judged->judgement->verdict].style : style;
}

static void add_value_mark(struct arena *arena, struct history_chart *chart, size_t point, double value,
                           const char *sign, uint16_t style)
{
    chart_add_mark(arena, &chart->chart,
                   (struct chart_mark){MARK_AT_VALUE, (double)point, value, sign, style, NULL});
}

/* The colour of the point's role; faint if it has none. */
static uint16_t point_style(const struct charted_history *history, size_t point)
{
    for (enum role role = 0; history->roles && role < ROLE_COUNT; role++)
        if (history->roles[role].order && run_set_point_index(history->roles[role]) == point)
            return role_style(role);
    return STYLE_FAINT;
}

/* Whether the points are one test in several columns, which have no sequence that a line could follow. */
static bool has_separate_points(const struct charted_history *history)
{
    return history->line_count == 1 && history->points->order->machine->has_columns;
}

/* Marks the points of a line that is alone: the odd ones, those beyond the axis and, given room, all others.
 * A few points also get the range of their samples. */
static void add_point_marks(struct arena *arena, struct history_chart *chart,
                            const struct charted_history *history, int32_t cells)
{
    const struct value_range *ranges = history->lines->ranges;
    const size_t cells_each = (size_t)MAX(cells, 0) / chart->count;
    for (size_t i = chart->first; i < chart->first + chart->count; i++) {
        const double share = axis_share(&chart->chart.y, ranges[i].centre);
        if (isnan(share))
            continue;
        if (chart->count <= MAX_POINTS_WITH_RANGES && ranges[i].high > ranges[i].low)
            *PUSH(arena, &chart->chart.whiskers) = (struct chart_range){
                (double)i, (double)i, ranges[i].low, ranges[i].high, point_style(history, i)};
        if (ranges[i].is_odd || share < 0 || share > 1)
            add_value_mark(arena, chart, i, ranges[i].centre, "○", STYLE_ODD);
        else if (cells_each >= MIN_CELLS_FOR_DOTS || has_separate_points(history))
            add_value_mark(arena, chart, i, ranges[i].centre, "●", STYLE_PLAIN);
    }
}

/* The first line comes last, so that it covers the others. */
static void add_lines(struct arena *arena, struct history_chart *chart, const struct charted_history *history)
{
    for (size_t index = history->line_count; index-- > 0;) {
        const struct charted_line *source = &history->lines[index];
        struct chart_line *line = chart_add_line(arena, &chart->chart, source->style, source->sign);
        line->stroke = has_separate_points(history) ? STROKE_POINTS : STROKE_SOLID;
        for (size_t i = chart->first; i < chart->first + chart->count; i++) {
            *PUSH(arena, &line->points) = (struct chart_point){(double)i, source->ranges[i].centre,
                                                               source->sign ? 0 : stretch_style(history, i)};
            if (source->ranges[i].failed)
                add_value_mark(arena, chart, i, NAN, "×", STYLE_BAD);
        }
    }
}

static const char *change_size_text(struct arena *arena, const struct change *change)
{
    const char *size = cell_display(arena, change_cell(relative_change(change->before, change->after)), 0);
    return *size ? size : "from 0";
}

static int compare_smallest_change_first(const void *a, const void *b)
{
    const struct change *left = a, *right = b;
    const double left_size = fabs(log(left->after / left->before)),
                 right_size = fabs(log(right->after / right->before));
    const int by_size =
        COMPARE(isnan(left_size) ? INFINITY : left_size, isnan(right_size) ? INFINITY : right_size);
    return by_size ? by_size : COMPARE(left->first, right->first);
}

/* Marks each change on the axis by its verdict's sign and its size, with a bar along a drift. Only the
 * largest steps get a rule, as many rules would hide the line. The largest changes come last, so that they
 * get their room first. */
static void add_changes(struct arena *arena, struct history_chart *chart, const struct changes *changes,
                        int32_t cells)
{
    const size_t max_rules = (size_t)MAX(cells / CELLS_PER_RULE, 1);
    struct changes shown = {0};
    for (size_t i = 0; i < changes->count; i++)
        if (shows_change(chart, &changes->items[i]))
            *PUSH(arena, &shown) = changes->items[i];
    sort_items(shown.items, shown.count, sizeof *shown.items, compare_smallest_change_first);
    for (size_t i = 0; i < shown.count; i++) {
        const struct change *change = &shown.items[i];
        const struct verdict_look *look = &verdict_looks[change->verdict];
        const double x = (double)change->first;
        if (change->is_drift)
            chart_add_mark(
                arena, &chart->chart,
                (struct chart_mark){MARK_ALONG_AXIS, x, (double)change->last, "═", look->style, NULL});
        else if (shown.count - i <= max_rules)
            chart_add_mark(arena, &chart->chart,
                           (struct chart_mark){MARK_RULE, x, NAN, "┊", look->style | STYLE_FAINT, NULL});
        chart_add_mark(arena, &chart->chart,
                       (struct chart_mark){MARK_ON_AXIS, x, NAN, look->sign, look->style,
                                           change_size_text(arena, change)});
    }
}

/* The value that the verdict used, which under some rules is not the median; else the centre. */
static double role_value(const struct charted_history *history, size_t point)
{
    const struct judged_points *judged = &history->judged;
    const double centre = history->lines->ranges[point].centre;
    if (!judged->judgement || isnan(centre) || (point != judged->current && point != judged->reference))
        return centre;
    return point == judged->current ? judged->judgement->current : judged->judgement->reference;
}

/* Gives each role its initial on the axis and, on a line that is alone, a dot. */
static void add_roles(struct arena *arena, struct history_chart *chart, const struct charted_history *history)
{
    for (enum role role = ROLE_COUNT; history->roles && role-- > 0;) {
        const size_t point =
            history->roles[role].order ? run_set_point_index(history->roles[role]) : SIZE_MAX;
        if (!shows_point(chart, point))
            continue;
        const uint16_t style = role_style(role) | STYLE_BOLD;
        const double value = role_value(history, point);
        chart_add_mark(arena, &chart->chart,
                       (struct chart_mark){MARK_ON_AXIS, (double)point, NAN,
                                           arena_copy_part(arena, role_names[role], 1), style, NULL});
        if (history->line_count == 1 && !isnan(axis_share(&chart->chart.y, value)))
            chart_add_mark(arena, &chart->chart,
                           (struct chart_mark){MARK_AT_VALUE, (double)point, value, "●", style,
                                               arena_copy(arena, unit_format(value, history->unit).text)});
    }
}

struct history_chart history_chart_of(struct arena *arena, const struct charted_history *history,
                                      const struct chart_window *window, int32_t width)
{
    struct history_chart result = {0};
    struct chart *chart = &result.chart;
    choose_points(&result, history, window);
    fit_value_axis(arena, &result, history, window);
    chart->x = axis_of_points(result.first, result.count);
    chart->labels = point_axis_labels(arena, history->points, history->axis_names, result.first, result.count,
                                      width - USUAL_MARGIN);
    add_band(arena, &result, &history->band);
    add_lines(arena, &result, history);
    if (history->line_count == 1)
        add_point_marks(arena, &result, history, width - USUAL_MARGIN);
    add_changes(arena, &result, &history->changes, width - USUAL_MARGIN);
    add_roles(arena, &result, history);
    chart->has_cursor = window->cursor && shows_point(&result, *window->cursor);
    if (chart->has_cursor)
        chart->cursor =
            (struct chart_point){(double)*window->cursor, role_value(history, *window->cursor), 0};
    return result;
}

/* "r30", or "r30 (27 Jul)" in a dated history. */
static const char *dated_name(struct arena *arena, const struct charted_history *history, size_t point)
{
    const int64_t time = point_time(history->points[point]);
    return !history->is_dated
               ? history->names[point]
               : arena_printf(arena, "%s (%s)", history->names[point], date_day(time, false).text);
}

static void add_band_to_legend(struct arena *arena, struct styled_line *legend,
                               const struct charted_history *history)
{
    const struct noise_band *band = &history->band;
    if (isnan(band->limit))
        styled_line_add(arena, legend, STYLE_FAINT, "%s noise ±%s", band_legend_sign(),
                        percent_text(band->width, false).text);
    else
        styled_line_add(arena, legend, STYLE_FAINT, "%s unchanged %s to %s", band_legend_sign(),
                        history->judged.judgement->change < 0 ? "down" : "up",
                        unit_format(band->limit, history->unit).text);
}

struct styled_line history_chart_legend(struct arena *arena, const struct charted_history *history,
                                        const struct history_chart *chart)
{
    struct styled_line legend = {0};
    if (chart->chart.y.is_log)
        styled_line_add(arena, &legend, STYLE_PLAIN, "log scale");
    if (chart->refuses_log)
        styled_line_add(arena, &legend, STYLE_ODD, "linear scale, as no value is above 0");
    if (chart->unplotted)
        styled_line_add(arena, &legend, STYLE_ODD, "%zu not above 0 left out", chart->unplotted);
    if (chart->chart.band.count)
        add_band_to_legend(arena, &legend, history);
    if (chart->far_points)
        styled_line_add(arena, &legend, STYLE_PLAIN, "%zu off the axis: o fits all", chart->far_points);
    for (size_t i = history->changes.count; i-- > 0;) {
        const struct change *change = &history->changes.items[i];
        const struct verdict_look *look = &verdict_looks[change->verdict];
        const char *size = change_size_text(arena, change);
        if (shows_change(chart, change) && change->is_drift)
            styled_line_add(arena, &legend, look->style, "%s %s drift over %s..%s", look->sign, size,
                            history->names[change->previous], history->names[change->last]);
        else if (shows_change(chart, change))
            styled_line_add(arena, &legend, look->style, "%s %s at %s", look->sign, size,
                            dated_name(arena, history, change->first));
    }
    return legend;
}
