#include "ui/views/history/statistics.h"

#include "src/base/text.h"
#include "ui/draw/roles.h"
#include "ui/views/catalog/runs.h"
#include "ui/views/history/commits.h"
#include "ui/views/rows.h"

enum { MAX_ODD_POINTS_NAMED = 3 };

const char *spread_missing_reason(const struct spread *spread)
{
    if (!spread->measurement)
        return "not measured";
    if (spread->measurement->status == STATUS_FAIL || spread->measurement->status == STATUS_SKIP)
        return spread->measurement->status == STATUS_FAIL ? "failed" : "skipped";
    return spread->count ? NULL : "no value";
}

/* The variant is the depth of the colours. */
static struct cell read_side(struct cell_context at)
{
    const char *name = ((const struct spread *)at.row)->name;
    const int32_t role = find_word(name, role_names, ROLE_COUNT);
    return styled_cell(text_cell(name),
                       role < 0 ? STYLE_PLAIN
                                : caption_style(role_style((enum role)role), (enum colour_depth)at.variant));
}

static struct cell read_status(struct cell_context at)
{
    const struct measurement *measurement = ((const struct spread *)at.row)->measurement;
    if (!measurement || measurement->status == STATUS_PASS)
        return (struct cell){0};
    return styled_cell(text_cell(status_names[measurement->status]),
                       measurement->status == STATUS_FAIL ? STYLE_BAD : STYLE_PLAIN);
}

/* The number of samples; "none" for a stated summary that does not give that number. */
static struct cell read_n(struct cell_context at)
{
    const struct spread *spread = at.row;
    return spread->summary.count || !spread->count ? count_cell(spread->summary.count) : (struct cell){0};
}

/* The variant is the offset of a double in struct summary. */
static struct cell read_statistic(struct cell_context at)
{
    const struct spread *spread = at.row;
    const double value = MEMBER_AT(double, &spread->summary, at.variant);
    return spread->count ? value_cell(value, spread->measurement->metric->unit) : (struct cell){0};
}

static struct cell read_cv(struct cell_context at)
{
    return share_cell(((const struct spread *)at.row)->summary.cv);
}

static struct cell read_outliers(struct cell_context at)
{
    const struct spread *spread = at.row;
    return spread->outliers ? styled_cell(count_cell(spread->outliers), STYLE_ODD) : (struct cell){0};
}

static struct cell read_order(struct cell_context at)
{
    const struct point_summary *point = at.row;
    return ranked_cell(point->spread.name, (int64_t)run_set_point_index(point->run_set));
}

static struct cell read_time(struct cell_context at)
{
    return run_set_time_cell(((const struct point_summary *)at.row)->run_set);
}

static struct cell read_centre(struct cell_context at)
{
    const struct spread *spread = at.row;
    return spread_missing_reason(spread) ? (struct cell){0}
                                         : value_cell(spread->centre, spread->measurement->metric->unit);
}

static struct cell read_change(struct cell_context at)
{
    return change_cell(((const struct point_summary *)at.row)->change);
}

#define STATISTIC(member) .read = read_statistic, .variant = offsetof(struct summary, member)

static const struct column side_columns[] = {
    {"side", "", .read = read_side},
    {"status", "status", read_status, .drop_order = 8},
    {"n", "n", .read = read_n},
    {"min", "min", STATISTIC(min), .drop_order = 2},
    {"median", "median", STATISTIC(median)},
    {"mean", "mean", STATISTIC(mean), .drop_order = 1},
    {"max", "max", STATISTIC(max), .drop_order = 3},
    {"stddev", "stddev", STATISTIC(stddev), .drop_order = 4},
    {"mad", "MAD", STATISTIC(mad), .drop_order = 6},
    {"cv", "cv", read_cv, .drop_order = 5},
    {"outliers", "outliers", read_outliers, .drop_order = 7},
};

/* A struct point_summary starts with its spread, so the cell readers of spreads serve here too. */
static const struct column point_columns[] = {
    {"order", "Order", read_order, .min_width = 14},    {"time", "Time (UTC)", read_time, .drop_order = 6},
    {"status", "Status", .read = read_status},          {"n", "n", read_n, .drop_order = 2},
    {"min", "Min", STATISTIC(min), .drop_order = 4},    {"value", "Median", .read = read_centre},
    {"max", "Max", STATISTIC(max), .drop_order = 5},    {"cv", "cv", read_cv, .drop_order = 3},
    {"change", "Change", read_change, .drop_order = 1},
};

struct table sides_table(struct arena *arena, const struct spread *sides, size_t count,
                         enum colour_depth depth)
{
    struct column *columns = NEW(arena, struct column, COUNT_OF(side_columns));
    struct table table = {.columns = memcpy(columns, side_columns, sizeof side_columns),
                          .column_count = COUNT_OF(side_columns)};
    columns->variant = depth;
    for (size_t i = 0; i < count; i++)
        *PUSH(arena, &table.rows) = &sides[i];
    return table;
}

struct table history_summary_table(struct arena *arena, const struct history_summary *summary)
{
    struct table table = TABLE_OF(point_columns);
    table.is_reentrant = true;
    for (size_t i = 0; i < summary->count; i++)
        if (summary->summaries[i].spread.measurement)
            *PUSH(arena, &table.rows) = &summary->summaries[i];
    return table;
}

void odd_points_add_to_line(struct arena *arena, struct styled_line *line,
                            const struct history_summary *summary)
{
    struct texts names = {0};
    for (size_t i = summary->count; i-- > 0 && names.count <= MAX_ODD_POINTS_NAMED;)
        if (summary->ranges[i].is_odd)
            texts_add_once(arena, &names,
                           names.count < MAX_ODD_POINTS_NAMED
                               ? brief_label(arena, summary->summaries[i].run_set)
                               : "...");
    if (names.count)
        styled_line_add(arena, line, STYLE_ODD, "○ odd: %s", texts_join(arena, &names, ", "));
}

struct styled_line history_title(struct arena *arena, const char *test, const struct metric *metric)
{
    struct styled_line line = {0};
    styled_line_add(arena, &line, STYLE_BOLD, "%s", test);
    styled_line_add(arena, &line, STYLE_PLAIN, "%s", metric->title);
    if (metric->better)
        styled_line_add(arena, &line, STYLE_FAINT, "%s is better", direction_names[metric->better]);
    return line;
}
