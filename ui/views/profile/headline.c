#include "ui/views/profile/headline.h"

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

/* Appends "▲ parse grew most: 10% → 30% (+20%)" for the leading row of the trend. False if there is none. */
static bool add_leader(struct arena *arena, struct styled_line *line, const struct profile_view *view,
                       enum function_trend trend, int32_t width)
{
    static const struct {
        const char *sign, *words;
        uint16_t style;
    } leaders[] = {
        [TREND_GREW] = {"▲", "grew most", STYLE_BAD | STYLE_BOLD},
        [TREND_SHRANK] = {"▼", "shrank most", STYLE_GOOD},
        [TREND_CALLEES_GREW] = {"▲", "grew most, in its callees", STYLE_BAD | STYLE_BOLD},
        [TREND_CALLEES_SHRANK] = {"▼", "shrank most, in its callees", STYLE_GOOD},
    };
    const struct function_row *row = leading_row(view, trend);
    if (!row)
        return false;
    const char *rest = arena_printf(arena, " %s: %s", leaders[trend].words,
                                    growth_text(arena, &view->scale, leading_growth(&row->growth)));
    styled_line_add(arena, line, leaders[trend].style, "%s %s%s", leaders[trend].sign,
                    short_name(arena, row, width - text_width(arena, rest) - 2), rest);
    return true;
}

static bool is_sampled(const struct growth_scale *scale)
{
    return scale->before.sample_size > 0 || scale->after.sample_size > 0;
}

struct styled_line growth_headline(struct arena *arena, const struct profile_view *view, int32_t width)
{
    struct styled_line line = {0};
    if (!add_leader(arena, &line, view, TREND_GREW, width) &&
        !add_leader(arena, &line, view, TREND_CALLEES_GREW, width))
        styled_line_add(arena, &line, STYLE_BOLD, "No function%s grew%s.",
                        view->scale.basis == BASIS_SHARE ? "'s share" : "",
                        is_sampled(&view->scale) ? " beyond sampling error" : " by 0.1% of the total");
    if (!add_leader(arena, &line, view, TREND_SHRANK, width))
        add_leader(arena, &line, view, TREND_CALLEES_SHRANK, width);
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
            arena, "Shares scaled to the test's measured time, %s → %s (%s).",
            growth_figure_text(arena, scale, scale->before.test_seconds, false),
            growth_figure_text(arena, scale, scale->after.test_seconds, false),
            percent_text(scale->after.test_seconds / scale->before.test_seconds - 1, true).text);
    if (scale->basis == BASIS_COUNT)
        return arena_printf(arena, "By %s, if both did the same work (total %s).",
                            profile_is_instrumented(view->after) ? "exact count" : "count", totals);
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

struct styled_line growth_notes(struct arena *arena, const struct profile_view *view, const char *unfold)
{
    struct styled_line line = {0};
    size_t folded = 0;
    for (size_t i = 0; i < view->rows.count; i++)
        folded += view->rows.items[i].growth.trend == TREND_NEGLIGIBLE;
    styled_line_add(arena, &line, STYLE_PLAIN, "%s", basis_text(arena, view));
    if (folded && unfold)
        styled_line_add(arena, &line, STYLE_FAINT, "%s function%s %s; %s shows %s.",
                        count_text(arena, folded), plural(folded),
                        is_sampled(&view->scale) ? "within sampling error" : "barely moved", unfold,
                        folded == 1 ? "it" : "them");
    if (view->scale.basis == BASIS_SHARE && view->compares_counts)
        add_growth_by_count(arena, &line, view);
    return line;
}
