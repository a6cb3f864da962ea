#include "ui/views/history/statistics.h"

#include "src/base/text.h"

enum { MAX_ODD_NAMED = 3 };

static const double odd_jumps = 6, least_odd = 0.05; /* times the median jump; a logarithm */

static const struct spread *spread_at(struct cell_context at)
{
    return at.row;
}

static const struct point_summary *point_at(struct cell_context at)
{
    return at.row;
}

const char *spread_absence(const struct spread *spread)
{
    if (!spread->measurement)
        return "not measured";
    if (spread->measurement->status == STATUS_FAIL || spread->measurement->status == STATUS_SKIP)
        return spread->measurement->status == STATUS_FAIL ? "failed" : "skipped";
    return spread->count ? NULL : "no value";
}

struct point spread_point(const struct spread *spread)
{
    const struct measurement *measurement = spread->measurement;
    if (spread_absence(spread))
        return (struct point){NAN, NAN, NAN, measurement && measurement->status == STATUS_FAIL, false};
    return (struct point){spread->low, spread->centre, spread->high, false, false};
}

static struct cell read_name(struct cell_context at)
{
    return text_cell(spread_at(at)->name);
}

static struct cell read_status(struct cell_context at)
{
    const struct measurement *measurement = spread_at(at)->measurement;
    if (!measurement || measurement->status == STATUS_PASS)
        return (struct cell){0};
    return styled(text_cell(status_names[measurement->status]),
                  measurement->status == STATUS_FAIL ? STYLE_BAD : STYLE_PLAIN);
}

static struct cell read_size(struct cell_context at)
{
    const struct spread *spread = at.row;
    return spread->summary.count || !spread->count ? count_cell(spread->summary.count) : (struct cell){0};
}

/* The variant is the offset of a double in struct summary. */
static struct cell read_figure(struct cell_context at)
{
    const struct spread *spread = at.row;
    const double figure = *(const double *)(const void *)((const char *)&spread->summary + at.variant);
    return spread->count ? value_cell(figure, spread->measurement->metric->unit) : (struct cell){0};
}

static struct cell read_cv(struct cell_context at)
{
    return share_cell(spread_at(at)->summary.cv);
}

static struct cell read_outliers(struct cell_context at)
{
    return spread_at(at)->outliers ? styled(count_cell(spread_at(at)->outliers), STYLE_ODD)
                                   : (struct cell){0};
}

static struct cell read_order(struct cell_context at)
{
    return ranked_cell(point_at(at)->spread.name, (int64_t)run_set_point(point_at(at)->run_set));
}

static struct cell read_time(struct cell_context at)
{
    const struct run_set run_set = point_at(at)->run_set;
    return time_cell(run_set.run ? run_set_runs(run_set).first->time : run_set.order->time);
}

static struct cell read_centre(struct cell_context at)
{
    const struct spread *spread = at.row;
    return spread_absence(spread) ? (struct cell){0}
                                  : value_cell(spread->centre, spread->measurement->metric->unit);
}

static struct cell read_change(struct cell_context at)
{
    return change_cell(point_at(at)->change);
}

#define FIGURE(member) .read = read_figure, .variant = offsetof(struct summary, member)

static const struct column side_columns[] = {
    {"side", "", .read = read_name},
    {"status", "status", read_status, .drop_order = 8},
    {"n", "n", .read = read_size},
    {"min", "min", FIGURE(min), .drop_order = 2},
    {"median", "median", FIGURE(median)},
    {"mean", "mean", FIGURE(mean), .drop_order = 1},
    {"max", "max", FIGURE(max), .drop_order = 3},
    {"stddev", "stddev", FIGURE(stddev), .drop_order = 4},
    {"mad", "MAD", FIGURE(mad), .drop_order = 6},
    {"cv", "cv", read_cv, .drop_order = 5},
    {"outliers", "outliers", read_outliers, .drop_order = 7},
};

static const struct column point_columns[] = {
    {"order", "Order", read_order, .min_width = 14},    {"time", "Time (UTC)", read_time, .drop_order = 6},
    {"status", "Status", .read = read_status},          {"n", "n", read_size, .drop_order = 2},
    {"min", "Min", FIGURE(min), .drop_order = 4},       {"value", "Median", .read = read_centre},
    {"max", "Max", FIGURE(max), .drop_order = 5},       {"cv", "cv", read_cv, .drop_order = 3},
    {"change", "Change", read_change, .drop_order = 1},
};

struct table sides_table(struct arena *arena, const struct spread *sides, size_t count)
{
    struct table table = TABLE_OF(side_columns);
    for (size_t i = 0; i < count; i++)
        *PUSH(arena, &table.rows) = &sides[i];
    return table;
}

/* Those that lie far off two neighbours that agree, by the standard of the whole history. */
static void mark_odd_points(struct arena *arena, const struct history_summary *history_summary)
{
    VEC(struct point *) points = {0};
    VEC(double) jumps = {0};
    for (struct point *point = history_summary->points;
         point < history_summary->points + history_summary->count; point++)
        if (point->centre > 0)
            *PUSH(arena, &points) = point;
    for (size_t i = 1; i < points.count; i++)
        *PUSH(arena, &jumps) = fabs(log(points.items[i]->centre / points.items[i - 1]->centre));
    const double reach = fmax(odd_jumps * median_of(jumps.items, jumps.count), least_odd);
    for (size_t i = 1; history_summary->metric->exactness != EXACT && i < jumps.count; i++) {
        const double jump = fmin(jumps.items[i - 1], jumps.items[i]);
        points.items[i]->is_odd =
            jump >= reach && fabs(log(points.items[i + 1]->centre / points.items[i - 1]->centre)) < jump / 2;
    }
}

struct history_summary history_summary_of(struct arena *arena, const struct history *history)
{
    const size_t count = machine_point_count(history->machine);
    struct history_summary history_summary = {NEW(arena, struct point_summary, count),
                                              NEW(arena, struct point, count), count, history->metric};
    double last = NAN;
    for (size_t i = 0; i < count; i++) {
        const struct run_set run_set = machine_point(history->machine, i);
        const struct measurement *measurement = history_at(arena, history, run_set);
        const struct spread spread = spread_of(arena, run_set_label(arena, run_set), measurement);
        const bool has_value = !spread_absence(&spread);
        history_summary.summaries[i] =
            (struct point_summary){spread, run_set, has_value ? (spread.centre - last) / fabs(last) : NAN};
        history_summary.points[i] = spread_point(&spread);
        last = has_value ? spread.centre : last;
    }
    mark_odd_points(arena, &history_summary);
    return history_summary;
}

struct table history_summary_table(struct arena *arena, const struct history_summary *history_summary)
{
    struct table table = TABLE_OF(point_columns);
    for (size_t i = 0; i < history_summary->count; i++)
        if (history_summary->summaries[i].spread.measurement)
            *PUSH(arena, &table.rows) = &history_summary->summaries[i];
    return table;
}

void add_odd_run_text(struct arena *arena, struct styled_line *styled_line,
                      const struct history_summary *history_summary)
{
    struct texts names = {0};
    for (size_t i = history_summary->count; i-- > 0 && names.count <= MAX_ODD_NAMED;)
        if (history_summary->points[i].is_odd)
            texts_add_once(arena, &names,
                           names.count < MAX_ODD_NAMED ? history_summary->summaries[i].spread.name : "...");
    if (names.count)
        styled_line_add(arena, styled_line, STYLE_ODD, "○ odd: %s", texts_join(arena, &names, ", "));
}

struct styled_line series_line(struct arena *arena, const char *test, const struct metric *metric)
{
    struct styled_line styled_line = {0};
    styled_line_add(arena, &styled_line, STYLE_BOLD, "%s", test);
    styled_line_add(arena, &styled_line, STYLE_PLAIN, "%s", metric->title);
    if (metric->better)
        styled_line_add(arena, &styled_line, STYLE_FAINT, "%s is better", direction_names[metric->better]);
    return styled_line;
}
