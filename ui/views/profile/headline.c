#include "ui/views/profile/headline.h"

#include <math.h>

#include "src/base/text.h"
#include "ui/draw/shorten.h"
#include "ui/views/profile/counts.h"
#include "ui/views/profile/growth_cells.h"

enum { MIN_NAME_CELLS = 16, NOTE_NAME_CELLS = 24 };

/* The row of this trend with the largest change; NULL if no row has the trend. */
static const struct function_row *leading_row(const struct profile_view *view, enum function_trend trend)
{
    const struct function_row *leader = NULL;
    for (size_t i = 0; i < view->rows.count; i++) {
        const struct function_row *row = &view->rows.items[i];
        if (row->growth.trend == trend &&
            (!leader || compare_growth_first(&row->growth, &leader->growth) < 0))
            leader = row;
    }
    return leader;
}

static const char *short_name(struct arena *arena, const struct function_row *row, int32_t width)
{
    return shorten_symbol(arena, visible(arena, row_name(row)), MAX(width, MIN_NAME_CELLS));
}

/* "'s share" if shares are compared, to follow a function's name; else "". */
static const char *share_suffix(const struct profile_view *view)
{
    return view->scale.basis == BASIS_SHARE ? "'s share" : "";
}

/* The leading row of `own`, or else of `in_callees`; NULL if no row has either trend. */
static const struct function_row *leader_of(const struct profile_view *view, enum function_trend own,
                                            enum function_trend in_callees)
{
    const struct function_row *row = leading_row(view, own);
    return row ? row : leading_row(view, in_callees);
}

/* The count of the function from which leading_growth() of the row comes. */
static uint64_t leading_count(const struct function_row *row, const struct function *function)
{
    return leading_growth(&row->growth) == &row->growth.own ? function_count(function)
                                                            : function_inclusive(function);
}

/* Whether the row's share rose only because the profile's total fell. */
static bool only_share_grew(const struct function_row *row)
{
    return row->view->scale.basis == BASIS_SHARE && row->view->compares_counts &&
           profile_count_change(row->view->before, leading_count(row, row->pair.before), row->view->after,
                                leading_count(row, row->pair.after))
                   .sign <= 0;
}

/* "parse grew most: 10 ms → 30 ms (+20 ms)" and then the `remark`, in about `width` cells. */
static const char *leader_text(struct arena *arena, const struct function_row *row, const char *remark,
                               int32_t width)
{
    static const char *const words[] = {
        [TREND_GREW] = "grew most",
        [TREND_SHRANK] = "shrank most",
        [TREND_CALLEES_GREW] = "grew most, in its callees",
        [TREND_CALLEES_SHRANK] = "shrank most, in its callees",
        [TREND_NEGLIGIBLE] = "moved most",
    };
    const char *rest =
        arena_printf(arena, "%s %s: %s%s", share_suffix(row->view), words[row->growth.trend],
                     growth_text(arena, &row->view->scale, leading_growth(&row->growth)), remark);
    return arena_printf(arena, "%s%s", short_name(arena, row, width - text_width(arena, rest)), rest);
}

/* ", count 1,000 → 200" */
static const char *counts_remark(struct arena *arena, const struct function_row *row)
{
    return arena_printf(arena, ", count %s → %s",
                        profile_count_text(arena, row->view->before, leading_count(row, row->pair.before)),
                        profile_count_text(arena, row->view->after, leading_count(row, row->pair.after)));
}

static bool is_sampled(const struct growth_scale *scale)
{
    return scale->before.sample_size > 0 || scale->after.sample_size > 0;
}

/* Whether the sampling error rests on a count for one sample, which may be a guess or an average. */
static bool guesses_sample_size(const struct growth_scale *scale)
{
    return scale->before.sample_size > 1 || scale->after.sample_size > 1;
}

/* A wrong guess at the size of a sample would hide a real change, so this names the largest anyway. */
static void add_largest_within_error(struct arena *arena, struct styled_line *line,
                                     const struct profile_view *view, int32_t width)
{
    const struct function_row *row = leading_row(view, TREND_NEGLIGIBLE);
    if (row && row->growth.own.change != 0 && fabs(row->growth.own.change) <= row->growth.own.noise)
        styled_line_add(arena, line, STYLE_PLAIN, "%s", leader_text(arena, row, ", within error", width));
}

static bool has_minor_growth(const struct profile_view *view)
{
    for (size_t i = 0; i < view->rows.count; i++)
        if (view->rows.items[i].growth.own.is_notable && view->rows.items[i].growth.own.change > 0)
            return true;
    return false;
}

struct styled_line growth_headline(struct arena *arena, const struct profile_view *view, int32_t width)
{
    const struct function_row *grown = leader_of(view, TREND_GREW, TREND_CALLEES_GREW),
                              *shrunk = leader_of(view, TREND_SHRANK, TREND_CALLEES_SHRANK);
    const bool is_share_only = grown && only_share_grew(grown);
    struct styled_line line = {0};
    if (!grown)
        styled_line_add(arena, &line, STYLE_BOLD, "No function%s grew%s.", share_suffix(view),
                        has_minor_growth(view)     ? " by much"
                        : is_sampled(&view->scale) ? " beyond sampling error"
                                                   : " by 0.1% of the total");
    else if (is_share_only)
        styled_line_add(arena, &line, STYLE_BOLD, "%s",
                        leader_text(arena, grown, ", but not its count", width));
    else
        styled_line_add(arena, &line, STYLE_BAD | STYLE_BOLD, "▲ %s",
                        leader_text(arena, grown, "", width - 2));
    if (shrunk)
        styled_line_add(
            arena, &line, STYLE_GOOD, "▼ %s",
            leader_text(arena, shrunk, is_share_only ? counts_remark(arena, shrunk) : "", width - 2));
    else if (!grown && guesses_sample_size(&view->scale))
        add_largest_within_error(arena, &line, view, width);
    return line;
}

/* One sentence that says what the figures are, with the totals. */
static const char *basis_text(struct arena *arena, const struct profile_view *view)
{
    const struct growth_scale *scale = &view->scale;
    const char *totals = arena_printf(
        arena, "%s → %s", profile_count_text(arena, view->before, view->before->summary.total_count),
        profile_count_text(arena, view->after, view->after->summary.total_count));
    if (scale->basis == BASIS_TIME)
        return arena_printf(
            arena, "Shares scaled to %s, %s → %s (%s).",
            view->rate_name ? arena_printf(arena, "the time per unit of work (1 / %s)", view->rate_name)
                            : "the test's measured time",
            growth_figure_text(arena, scale, scale->before.test_seconds, false),
            growth_figure_text(arena, scale, scale->after.test_seconds, false),
            percent_text(scale->after.test_seconds / scale->before.test_seconds - 1, true).text);
    if (scale->basis == BASIS_COUNT)
        return arena_printf(
            arena, "By %s, if both did the same work (total %s).",
            profile_is_instrumented(view->after) || view->after->is_exact ? "exact count" : "count", totals);
    return view->compares_counts
               ? arena_printf(arena, "Figures are shares of each profile's total (%s).", totals)
               : "Figures are shares, since the profiles count different things.";
}

/* Shares hide a function that took most of the time and grew, so this appends what counts say of it. */
static void add_growth_by_count(struct arena *arena, struct styled_line *line,
                                const struct profile_view *view)
{
    struct growth_scale counts = view->scale;
    const struct function_row *leader = NULL;
    struct growth largest = {0};
    counts.basis = BASIS_COUNT;
    for (size_t i = 0; i < view->rows.count; i++) {
        const struct function_pair *pair = &view->rows.items[i].pair;
        const struct growth growth =
            growth_between(&counts, function_count(pair->before), function_count(pair->after));
        if (growth.is_notable && growth.change > largest.change) {
            largest = growth;
            leader = &view->rows.items[i];
        }
    }
    if (leader && leader->growth.trend != TREND_GREW)
        styled_line_add(arena, line, STYLE_ODD, "If both runs did the same work, %s grew most (%s).",
                        short_name(arena, leader, NOTE_NAME_CELLS),
                        growth_figure_text(arena, &counts, largest.change, true));
}

/* The side's sample size as a count. The largest counts round up to 2^64 in a double. */
static uint64_t count_of_one_sample(const struct growth_side *side)
{
    return side->sample_size < 0x1p64 ? (uint64_t)round(side->sample_size) : UINT64_MAX;
}

/* Beside the time of one operation, the period of a sample would mislead. */
static void add_sample_counts(struct arena *arena, struct styled_line *line, const struct growth_scale *scale)
{
    styled_line_add(arena, line, STYLE_PLAIN, "From about %s and %s samples.",
                    count_text(arena, (uint64_t)(scale->before.total / scale->before.sample_size)),
                    count_text(arena, (uint64_t)(scale->after.total / scale->after.sample_size)));
}

static void add_sample_size(struct arena *arena, struct styled_line *line, const struct growth_scale *scale)
{
    const char *before =
                   profile_count_text(arena, scale->before.profile, count_of_one_sample(&scale->before)),
               *after = profile_count_text(arena, scale->after.profile, count_of_one_sample(&scale->after));
    if (scale->before.sample_size > 1 && scale->after.sample_size > 1 && !text_equal(before, after))
        styled_line_add(arena, line, STYLE_PLAIN, "Taking %s and %s as one sample.", before, after);
    else
        styled_line_add(arena, line, STYLE_PLAIN, "Taking %s as one sample.",
                        scale->before.sample_size > 1 ? before : after);
}

struct styled_line growth_notes(struct arena *arena, const struct profile_view *view, const char *unfold)
{
    struct styled_line line = {0};
    size_t folded = 0;
    bool is_within_error = is_sampled(&view->scale);
    for (size_t i = 0; i < view->rows.count; i++) {
        const struct function_growth *growth = &view->rows.items[i].growth;
        folded += growth->trend == TREND_NEGLIGIBLE;
        is_within_error &=
            growth->trend != TREND_NEGLIGIBLE || !(growth->own.is_notable || growth->with_callees.is_notable);
    }
    styled_line_add(arena, &line, STYLE_PLAIN, "%s", basis_text(arena, view));
    if (view->scale.basis == BASIS_TIME && view->scale.before.sample_size > 1 &&
        view->scale.after.sample_size > 1)
        add_sample_counts(arena, &line, &view->scale);
    else if (guesses_sample_size(&view->scale))
        add_sample_size(arena, &line, &view->scale);
    if (folded && unfold)
        styled_line_add(arena, &line, STYLE_FAINT, "%s function%s %s; %s shows %s.",
                        count_text(arena, folded), plural(folded),
                        is_within_error ? "within sampling error" : "barely moved", unfold,
                        folded == 1 ? "it" : "them");
    if (view->scale.basis == BASIS_SHARE && view->compares_counts)
        add_growth_by_count(arena, &line, view);
    return line;
}
