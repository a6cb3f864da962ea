#include "ui/views/profile/summary.h"

#include <math.h>

#include "src/analysis/profile/summary.h"
#include "src/base/text.h"
#include "ui/draw/axis.h"
#include "ui/views/profile/counts.h"
#include "ui/views/rows.h"

enum { MILLION = 1000 * 1000, HOT_MILLIONTHS = 990000, COLD_MILLIONTHS = 999999 }; /* LLVM's cutoffs */
enum { MARGIN_CELLS = 6, AXIS_ROWS = 2 };

static const char *kind_text(struct arena *arena, const struct profile *profile)
{
    static const char *const words[PROFILE_KIND_COUNT] = {
        [PROFILE_FRONT_END] = "front-end instrumentation",        [PROFILE_IR] = "IR instrumentation",
        [PROFILE_CS_IR] = "context-sensitive IR instrumentation", [PROFILE_SAMPLE] = "sample profile",
        [PROFILE_CS_SAMPLE] = "context-sensitive sample profile", [PROFILE_STACKS] = "stacks"};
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
        styled_line_add(arena, &line, STYLE_ODD, "hot from %s",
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

/* The share of the total that the hottest `counts` counts make up. Between two cutoffs it follows a straight
 * line on the logarithmic axis, and it never exceeds the last cutoff. */
static double share_of_hottest(const struct profile_summary *summary, double counts)
{
    double known = 0, share = 0;
    for (size_t i = 0; i < summary->cutoffs.count; i++) {
        const double next = (double)summary->cutoffs.items[i].counts,
                     next_share = (double)summary->cutoffs.items[i].millionths / MILLION;
        if (next > counts)
            return share + (next_share - share) *
                               (known >= 1 ? log(counts / known) / log(next / known) : counts / next);
        known = next;
        share = next_share;
    }
    return share;
}

static int32_t log_axis_x(double counts, double max_counts, int32_t width)
{
    return (int32_t)lround(fmin(log(fmax(counts, 1)) / log(max_counts), 1) * (width - 1));
}

/* Draws a vertical line at the hot and the cold threshold, with their counts below; nothing without both. */
static void draw_thresholds(struct area plot, const struct profile *profile, double max_counts)
{
    const struct profile_summary *summary = &profile->summary;
    struct arena *arena = plot.canvas->arena;
    const struct cutoff *hot = summary_cutoff(summary, HOT_MILLIONTHS),
                        *cold = summary_cutoff(summary, COLD_MILLIONTHS);
    if (!summary->has_thresholds || !hot || !cold)
        return;
    const int32_t hot_x = log_axis_x((double)hot->counts, max_counts, plot.width),
                  cold_x = log_axis_x((double)cold->counts, max_counts, plot.width), y = plot.height - 1;
    const char *hot_text =
        arena_printf(arena, "hot from %s ↑", profile_count_text(arena, profile, summary->hot_threshold));
    const char *cold_text =
        arena_printf(arena, "cold up to %s", profile_count_text(arena, profile, summary->cold_threshold));
    for (int32_t row = 0; row < plot.height - AXIS_ROWS; row++) {
        draw_text(plot, cold_x, row, STYLE_BOLD, "┊");
        draw_text(plot, hot_x, row, STYLE_ODD | STYLE_BOLD, "┊");
    }
    const int32_t cold_width = text_width(arena, cold_text) + 2, hot_width = text_width(arena, hot_text);
    const bool points_at_both = hot_x + 1 >= hot_width && cold_x - hot_x > cold_width;
    if (points_at_both) {
        draw_text_before(plot, hot_x + 1, y, STYLE_ODD, hot_text);
        draw_text_before(plot, cold_x + 1, y, STYLE_PLAIN, arena_printf(arena, "%s ↑", cold_text));
    } else {
        draw_text_before(plot, plot.width, y, STYLE_PLAIN,
                         arena_printf(arena, "┊ hot from %s, then %s",
                                      profile_count_text(arena, profile, summary->hot_threshold), cold_text));
    }
}

bool draw_cumulative_curve(struct area area, const struct profile *profile)
{
    const struct profile_summary *summary = &profile->summary;
    if (!summary->cutoffs.count || !summary->total_count || area.width <= 2 * MARGIN_CELLS)
        return false;
    const struct area plot = area_part(area, MARGIN_CELLS, 0, area.width - MARGIN_CELLS, area.height);
    const int32_t rows = area.height - AXIS_ROWS;
    const double max_counts = fmax(
        fmax((double)summary->counts, (double)summary->cutoffs.items[summary->cutoffs.count - 1].counts), 2);
    for (int32_t y = 0; y < rows; y++)
        draw_text_before(area, MARGIN_CELLS, y, STYLE_FAINT, !y ? "100% ┤" : y == rows - 1 ? "0% ┤" : "│");
    for (int32_t x = 0; x < plot.width; x++) {
        const int32_t eighths =
            (int32_t)lround(BAR_LEVELS * rows *
                            share_of_hottest(summary, pow(max_counts, (double)x / (plot.width - 1)) + 1e-9));
        for (int32_t row = 0; row < rows && BAR_LEVELS * row < eighths; row++)
            draw_text(plot, x, rows - 1 - row, STYLE_FAINT,
                      bar_sign(MIN(eighths - BAR_LEVELS * row, BAR_LEVELS)));
    }
    int32_t free_from = 0;
    for (int32_t power = 0; pow(10, power) <= max_counts; power++) {
        const int32_t x = log_axis_x(pow(10, power), max_counts, plot.width);
        const char *label = power ? count_text(area.canvas->arena, (uint64_t)pow(10, power)) : "1 count";
        if (x >= free_from && x + text_width(area.canvas->arena, label) <= plot.width)
            free_from = draw_text(plot, x, rows, STYLE_FAINT, label) + 1;
    }
    draw_thresholds(plot, profile, max_counts);
    return true;
}
