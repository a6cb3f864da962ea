#include "ui/views/profile/summary.h"

#include <math.h>

#include "src/analysis/profile/summary.h"
#include "src/base/text.h"
#include "ui/draw/chart.h"
#include "ui/views/profile/counts.h"
#include "ui/views/rows.h"

enum { MILLION = 1000 * 1000, HOT_MILLIONTHS = 990000, COLD_MILLIONTHS = 999999 }; /* LLVM's cutoffs */
enum { MIN_CURVE_WIDTH = 13 };

static const char *kind_text(struct arena *arena, const struct profile *profile)
{
    static const char *const words[PROFILE_KIND_COUNT] = {
        [PROFILE_FRONT_END] = "front-end instrumentation",
        [PROFILE_IR] = "IR instrumentation",
        [PROFILE_CS_IR] = "context-sensitive IR instrumentation",
        [PROFILE_SAMPLE] = "sample profile",
        [PROFILE_CS_SAMPLE] = "context-sensitive sample profile"};
    const char *word = words[profile->kind] ? words[profile->kind] : profile->name;
    if (profile->summary.is_partial)
        return arena_printf(arena, "partial %s, ratio %g", word, profile->summary.partial_ratio);
    return word;
}

struct styled_line profile_title(struct arena *arena, const struct profile_view *view)
{
    struct styled_line line = {0};
    if (view->before)
        styled_line_add(arena, &line, STYLE_BOLD, "%s → %s", view->before_label, view->after_label);
    else
        styled_line_add(arena, &line, STYLE_BOLD, "%s", view->after_label);
    if (view->before && !view->compares_counts)
        styled_line_add(arena, &line, STYLE_ODD | STYLE_BOLD,
                        "they count different things: only shares compare");
    else
        styled_line_add(arena, &line, STYLE_PLAIN, "%s", kind_text(arena, view->after));
    return line;
}

struct styled_line profile_summary_line(struct arena *arena, const struct profile *profile)
{
    const struct profile_summary *summary = &profile->summary;
    struct styled_line line = {0};
    styled_line_add(arena, &line, STYLE_PLAIN, "%s function%s", count_text(arena, summary->functions),
                    plural(summary->functions));
    styled_line_add(arena, &line, STYLE_PLAIN, "total %s",
                    profile_count_text(arena, profile, summary->total_count));
    if (summary->has_thresholds) {
        styled_line_add(arena, &line, STYLE_BOLD, "hot from %s",
                        profile_count_text(arena, profile, summary->hot_threshold));
        styled_line_add(arena, &line, STYLE_PLAIN, "cold up to %s",
                        profile_count_text(arena, profile, summary->cold_threshold));
    }
    if (summary->working_set)
        styled_line_add(arena, &line, STYLE_PLAIN, "working set %s (%s)",
                        working_set_names[summary->working_set],
                        count_text(arena, summary->working_set_size));
    if (profile->has_stated_summary)
        styled_line_add(arena, &line, STYLE_FAINT, "as the module states; its functions' counts are calls");
    return line;
}

/* Appends "overlap 93.125%"; nothing for NAN. */
static void add_percentage(struct arena *arena, struct styled_line *line, const char *name, double fraction)
{
    if (!isnan(fraction))
        styled_line_add(arena, line, STYLE_PLAIN, "%s %.3f%%", name, 100 * fraction);
}

static void add_if_any(struct arena *arena, struct styled_line *line, size_t count, const char *words)
{
    if (count)
        styled_line_add(arena, line, STYLE_ODD, "%zu %s", count, words);
}

struct styled_line profile_difference_line(struct arena *arena, const struct profile_view *view)
{
    const uint64_t before = view->before->summary.total_count, after = view->after->summary.total_count;
    const double change = profile_value(view->after, after) / profile_value(view->before, before) - 1;
    const struct overlap *overlap = &view->overlap;
    struct styled_line line = {0};
    size_t statuses[FUNCTION_STATUS_COUNT] = {0}, heated = 0, cooled = 0, in_other_file = 0;
    for (size_t i = 0; i < view->rows.count; i++) {
        const struct function_pair *pair = &view->rows.items[i].pair;
        statuses[pair_status(pair, view->before->has_hashes && view->after->has_hashes)]++;
        heated += pair_heat_change(pair) > 0;
        cooled += pair_heat_change(pair) < 0;
        in_other_file += pair->before && pair->after && !text_equal(pair->before->name, pair->after->name);
    }
    if (view->compares_counts)
        styled_line_add(
            arena, &line, STYLE_BOLD, "total %s → %s %s", profile_count_text(arena, view->before, before),
            profile_count_text(arena, view->after, after), cell_display(arena, change_cell(change), 0));
    add_percentage(arena, &line, isnan(overlap->sample_overlap) ? "overlap" : "similarity", overlap->overlap);
    add_if_any(arena, &line, isnan(overlap->overlap) ? 0 : in_other_file, "in another file, which lowers it");
    for (enum function_status status = 0; status < FUNCTION_KEPT; status++)
        add_if_any(arena, &line, statuses[status], function_status_names[status]);
    add_if_any(arena, &line, heated, "now hot");
    add_if_any(arena, &line, cooled, "no longer hot");
    add_percentage(arena, &line, "sample overlap", overlap->sample_overlap);
    add_percentage(arena, &line, "indirect calls", overlap->calls);
    add_percentage(arena, &line, "memory sizes", overlap->memory_sizes);
    add_percentage(arena, &line, "vtables", overlap->vtables);
    return line;
}

struct cutoff_row {
    size_t millionths;
    uint64_t min_count, counts;
    const struct profile *profile;
};

static struct cell read_percent(struct cell_context at)
{
    const size_t millionths = ((const struct cutoff_row *)at.row)->millionths;
    return ranked_cell(arena_printf(at.arena, "%.6g%%", 100.0 * (double)millionths / MILLION),
                       (int64_t)millionths);
}

static struct cell read_min_count(struct cell_context at)
{
    const struct cutoff_row *row = at.row;
    return profile_count_cell(row->profile, row->min_count);
}

static struct cell read_counts(struct cell_context at)
{
    return u64_cell(((const struct cutoff_row *)at.row)->counts);
}

static const struct column cutoff_columns[] = {
    {"cutoff", READ_MEMBER(cutoff_row, millionths)},
    {"percent", "Of the total", read_percent, .is_display_only = true},
    {"min_count", "Least count", .read = read_min_count},
    {"counts", "Counts", .read = read_counts},
};

struct table cutoffs_table(struct arena *arena, const struct profile *profile)
{
    struct table table = TABLE_OF(cutoff_columns);
    const struct cutoff *cutoffs = profile->summary.cutoffs.items;
    for (size_t i = 0; i < profile->summary.cutoffs.count; i++)
        ADD_ROW(arena, &table, struct cutoff_row, cutoffs[i].millionths, cutoffs[i].min_count,
                cutoffs[i].counts, profile);
    return table;
}

/* Adds a rule at the hot and at the cold threshold, with their counts; nothing without both. */
static void add_thresholds(struct arena *arena, struct chart *chart, const struct profile *profile)
{
    const struct profile_summary *summary = &profile->summary;
    const struct cutoff *hot = summary_cutoff(summary, HOT_MILLIONTHS),
                        *cold = summary_cutoff(summary, COLD_MILLIONTHS);
    if (!summary->has_thresholds || !hot || !cold)
        return;
    chart_add_mark(
        arena, chart,
        (struct chart_mark){
            MARK_RULE, (double)hot->counts, NAN, "┊", STYLE_BOLD,
            arena_printf(arena, "hot from %s", profile_count_text(arena, profile, summary->hot_threshold))});
    chart_add_mark(
        arena, chart,
        (struct chart_mark){MARK_RULE, (double)cold->counts, NAN, "┊", STYLE_PLAIN,
                            arena_printf(arena, "cold up to %s",
                                         profile_count_text(arena, profile, summary->cold_threshold))});
}

/* Adds a point for each cutoff: the share of the total that so many counts at least make up. Of the cutoffs
 * with equally many counts, only the last is a point. */
static void add_cumulative_line(struct arena *arena, struct chart *chart,
                                const struct profile_summary *summary)
{
    const struct cutoff *cutoffs = summary->cutoffs.items;
    struct chart_line *line = chart_add_line(arena, chart, series_style(1), NULL);
    if (cutoffs[0].counts > 1)
        chart_add_point(arena, line, 1,
                        100 * fmin((double)summary->max_count / (double)summary->total_count, 1));
    for (size_t i = 0; i < summary->cutoffs.count; i++)
        if (i + 1 == summary->cutoffs.count || cutoffs[i + 1].counts != cutoffs[i].counts)
            chart_add_point(arena, line, fmax((double)cutoffs[i].counts, 1),
                            100.0 * (double)cutoffs[i].millionths / MILLION);
    chart_add_point(arena, line, chart->x.high, line->points.items[line->points.count - 1].y);
}

/* The powers of ten up to `max_counts`. */
static struct chart_labels count_labels(struct arena *arena, double max_counts)
{
    struct chart_labels labels = {0};
    for (int32_t power = 0; pow(10, power) <= max_counts; power++)
        *PUSH(arena, &labels) = (struct chart_label){
            pow(10, power), power ? count_text(arena, (uint64_t)pow(10, power)) : "1 count", 0};
    return labels;
}

bool draw_cumulative_curve(struct area area, const struct profile *profile)
{
    struct arena *arena = area.canvas->arena;
    const struct profile_summary *summary = &profile->summary;
    if (!summary->cutoffs.count || !summary->total_count || area.width < MIN_CURVE_WIDTH)
        return false;
    const double max_counts = fmax(
        fmax((double)summary->counts, (double)summary->cutoffs.items[summary->cutoffs.count - 1].counts), 2);
    struct chart chart = {
        .x = {1, max_counts, "", true}, .y = {0, 100, "%", false}, .labels = count_labels(arena, max_counts)};
    add_cumulative_line(arena, &chart, summary);
    add_thresholds(arena, &chart, profile);
    draw_chart(area, &chart);
    return true;
}
