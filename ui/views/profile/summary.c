#include "ui/views/profile/summary.h"

#include <math.h>

#include "src/analysis/profile/summary.h"
#include "src/base/text.h"
#include "ui/draw/axis.h"
#include "ui/views/profile/counts.h"

enum { MILLION = 1000 * 1000, HOT_CUTOFF = 990000, COLD_CUTOFF = 999999, MARGIN = 6, AXIS_ROWS = 2 };

static const char *kind_text(struct arena *arena, const struct profile *profile)
{
    static const char *const words[PROFILE_KIND_COUNT] = {"front-end instrumentation",
                                                          "IR instrumentation",
                                                          "context-sensitive IR instrumentation",
                                                          "sample profile",
                                                          "context-sensitive sample profile",
                                                          "stacks"};
    const char *word = words[profile->kind] ? words[profile->kind] : profile->name;
    if (profile->summary.is_partial)
        return arena_printf(arena, "partial %s, ratio %g", word, profile->summary.partial_ratio);
    return word;
}

struct styled_line profile_title(struct arena *arena, const struct profile_view *view)
{
    struct styled_line styled_line = {0};
    if (view->before)
        styled_line_add(arena, &styled_line, STYLE_BOLD, "%s → %s", view->before_label, view->after_label);
    else
        styled_line_add(arena, &styled_line, STYLE_BOLD, "%s", view->after_label);
    if (view->before && !view->compares_counts)
        styled_line_add(arena, &styled_line, STYLE_ODD | STYLE_BOLD,
                        "they count different things: only shares compare");
    else
        styled_line_add(arena, &styled_line, STYLE_PLAIN, "%s", kind_text(arena, view->after));
    return styled_line;
}

struct styled_line summary_line(struct arena *arena, const struct profile *profile)
{
    const struct profile_summary *summary = &profile->summary;
    struct styled_line styled_line = {0};
    styled_line_add(arena, &styled_line, STYLE_PLAIN, "%s function%s", count_text(arena, summary->functions),
                    plural(summary->functions));
    styled_line_add(arena, &styled_line, STYLE_PLAIN, "total %s",
                    profile_count_text(arena, profile, summary->total_count));
    if (summary->has_thresholds) {
        styled_line_add(arena, &styled_line, STYLE_ODD, "hot from %s",
                        profile_count_text(arena, profile, summary->hot_threshold));
        styled_line_add(arena, &styled_line, STYLE_PLAIN, "cold up to %s",
                        profile_count_text(arena, profile, summary->cold_threshold));
    }
    if (summary->working_set)
        styled_line_add(arena, &styled_line, STYLE_PLAIN, "working set %s (%s)",
                        working_set_names[summary->working_set],
                        count_text(arena, summary->working_set_size));
    if (profile->is_stated)
        styled_line_add(arena, &styled_line, STYLE_FAINT,
                        "as the module states; its functions' counts are calls");
    return styled_line;
}

static void add_figure(struct arena *arena, struct styled_line *styled_line, const char *name,
                       double fraction)
{
    if (!isnan(fraction))
        styled_line_add(arena, styled_line, STYLE_PLAIN, "%s %.3f%%", name, 100 * fraction);
}

static void add_count(struct arena *arena, struct styled_line *styled_line, size_t count, const char *words)
{
    if (count)
        styled_line_add(arena, styled_line, STYLE_ODD, "%zu %s", count, words);
}

struct styled_line movement_line(struct arena *arena, const struct profile_view *view)
{
    const uint64_t before = view->before->summary.total_count, after = view->after->summary.total_count;
    const struct overlap *overlap = &view->overlap;
    struct styled_line styled_line = {0};
    size_t fates[FATE_COUNT] = {0}, heated = 0, cooled = 0, refiled = 0;
    for (size_t i = 0; i < view->rows.count; i++) {
        const struct function_pair *pair = &view->rows.items[i].pair;
        fates[pair_fate(pair, view->before->has_hashes && view->after->has_hashes)]++;
        heated += pair_heating(pair) > 0;
        cooled += pair_heating(pair) < 0;
        refiled += pair->before && pair->after && !text_equal(pair->before->name, pair->after->name);
    }
    if (view->compares_counts)
        styled_line_add(
            arena, &styled_line, STYLE_BOLD, "total %s → %s %s",
            profile_count_text(arena, view->before, before), profile_count_text(arena, view->after, after),
            cell_display(
                arena,
                change_cell(profile_value(view->after, after) / profile_value(view->before, before) - 1), 0));
    add_figure(arena, &styled_line, isnan(overlap->sample_overlap) ? "overlap" : "similarity",
               overlap->overlap);
    add_count(arena, &styled_line, isnan(overlap->overlap) ? 0 : refiled, "in another file, which lowers it");
    for (enum fate fate = 0; fate < FATE_KEPT; fate++)
        add_count(arena, &styled_line, fates[fate], fate_names[fate]);
    add_count(arena, &styled_line, heated, "now hot");
    add_count(arena, &styled_line, cooled, "no longer hot");
    add_figure(arena, &styled_line, "sample overlap", overlap->sample_overlap);
    add_figure(arena, &styled_line, "indirect calls", overlap->calls);
    add_figure(arena, &styled_line, "memory sizes", overlap->memory_sizes);
    add_figure(arena, &styled_line, "vtables", overlap->vtables);
    return styled_line;
}

struct cutoff_row {
    const struct cutoff *cutoff;
    const struct profile *profile;
};

static const struct cutoff *cutoff_at(struct cell_context at)
{
    return ((const struct cutoff_row *)at.row)->cutoff;
}

static struct cell read_cutoff(struct cell_context at)
{
    return count_cell(cutoff_at(at)->millionths);
}

static struct cell read_percent(struct cell_context at)
{
    return ranked_cell(arena_printf(at.arena, "%.6g%%", 100.0 * cutoff_at(at)->millionths / MILLION),
                       cutoff_at(at)->millionths);
}

static struct cell read_min_count(struct cell_context at)
{
    return profile_count_cell(((const struct cutoff_row *)at.row)->profile, cutoff_at(at)->min_count);
}

static struct cell read_counts(struct cell_context at)
{
    return u64_cell(cutoff_at(at)->counts);
}

static const struct column cutoff_columns[] = {
    {"cutoff", .read = read_cutoff},
    {"percent", "Of the total", read_percent, .is_display_only = true},
    {"min_count", "Least count", .read = read_min_count},
    {"counts", "Counts", .read = read_counts},
};

struct table cutoffs_table(struct arena *arena, const struct profile *profile)
{
    struct table table = TABLE_OF(cutoff_columns);
    struct cutoff_row *rows = NEW(arena, struct cutoff_row, profile->summary.cutoffs.count);
    for (size_t i = 0; i < profile->summary.cutoffs.count; i++) {
        rows[i] = (struct cutoff_row){&profile->summary.cutoffs.items[i], profile};
        *PUSH(arena, &table.rows) = &rows[i];
    }
    return table;
}

/* The most that the summary vouches for, and between its rows a straight line on the logarithmic axis. */
static double covered_by(const struct profile_summary *summary, double counts)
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

static int32_t column_of(double counts, double most, int32_t width)
{
    return (int32_t)lround(fmin(log(fmax(counts, 1)) / log(most), 1) * (width - 1));
}

static void draw_thresholds(struct area plot, const struct profile *profile, double most)
{
    const struct profile_summary *summary = &profile->summary;
    struct arena *arena = plot.canvas->arena;
    const struct cutoff *hot = summary_cutoff(summary, HOT_CUTOFF),
                        *cold = summary_cutoff(summary, COLD_CUTOFF);
    if (!summary->has_thresholds || !hot || !cold)
        return;
    const int32_t hot_x = column_of((double)hot->counts, most, plot.width),
                  cold_x = column_of((double)cold->counts, most, plot.width), y = plot.height - 1;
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
    if (!summary->cutoffs.count || !summary->total_count || area.width <= 2 * MARGIN)
        return false;
    const struct area plot = area_part(area, MARGIN, 0, area.width - MARGIN, area.height);
    const int32_t rows = area.height - AXIS_ROWS;
    const double most = fmax(
        fmax((double)summary->counts, (double)summary->cutoffs.items[summary->cutoffs.count - 1].counts), 2);
    for (int32_t y = 0; y < rows; y++)
        draw_text_before(area, MARGIN, y, STYLE_FAINT, !y ? "100% ┤" : y == rows - 1 ? "0% ┤" : "│");
    for (int32_t x = 0; x < plot.width; x++) {
        const int32_t eighths =
            (int32_t)lround(8 * rows * covered_by(summary, pow(most, (double)x / (plot.width - 1)) + 1e-9));
        for (int32_t row = 0; row < rows && 8 * row < eighths; row++)
            draw_text(plot, x, rows - 1 - row, STYLE_FAINT, bar_sign(MIN(eighths - 8 * row, 8)));
    }
    int32_t free_from = 0;
    for (int32_t power = 0; pow(10, power) <= most; power++) {
        const int32_t x = column_of(pow(10, power), most, plot.width);
        const char *label = power ? count_text(area.canvas->arena, (uint64_t)pow(10, power)) : "1 count";
        if (x >= free_from && x + text_width(area.canvas->arena, label) <= plot.width)
            free_from = draw_text(plot, x, rows, STYLE_FAINT, label) + 1;
    }
    draw_thresholds(plot, profile, most);
    return true;
}
