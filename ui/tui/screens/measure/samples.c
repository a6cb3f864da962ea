#include "ui/tui/screens/measure/samples.h"

#include "ui/draw/chart.h"
#include "ui/draw/roles.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/navigate.h"
#include "ui/tui/screens/measure/status.h"
#include "ui/tui/screens/test/heading.h"

enum {
    MIN_CHART_ROWS = 5,
    MAX_CHART_ROWS = 14,
    MIN_TALL_ROWS = 36,
    MIN_PLOTTED_PAIRS = 10,
    MAX_NAME_ROWS = 8
};

static const double min_span = 0.01; /* of the values' axis, as a fraction of the values */

static const struct {
    const char *name, *sign;
    enum role role;
} sides[SIDE_COUNT] = {{"old", "o", PREVIOUS}, {"new", "n", CURRENT}};

struct samples_state {
    const struct progress *progress;
    const struct paired_comparison *comparison;
    size_t row; /* an index, since the rows may still move during the warm-up */
};

void samples_screen_open(struct explorer *explorer, const struct progress *progress,
                         const struct live_row *live)
{
    explorer_push(explorer, &samples_screen,
                  &(struct samples_state){progress, live->comparison,
                                          (size_t)(live->row - live->comparison->rows.items)});
}

struct box_plots box_plots_of_pairs(struct arena *arena, const struct paired_row *row)
{
    struct box_plots boxes = {.metric = row->metric};
    for (enum pair_side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        struct measurement *values = NEW(arena, struct measurement, 1);
        *values = (struct measurement){row->metric,
                                       .samples = {row->values[side].items, row->values[side].count, 0}};
        box_plots_add(&boxes, sides[side].role, spread_of(arena, sides[side].name, values));
    }
    return boxes;
}

/* A chart with room for a few more pairs than there are, so that its axis does not move with each. */
static struct chart chart_of_pairs(const struct live_row *live, const char *unit)
{
    const size_t count = live->row->values[SIDE_OLD].count;
    const size_t room = live->is_open ? (count / MIN_PLOTTED_PAIRS + 1) * MIN_PLOTTED_PAIRS : count;
    return (struct chart){.x = axis_of_points(1, room), .y = EMPTY_AXIS(unit)};
}

static int32_t draw_values(struct area area, int32_t y, const struct live_row *live, int32_t rows)
{
    struct arena *arena = area.canvas->arena;
    struct chart chart = chart_of_pairs(live, live->row->metric->unit);
    struct styled_line legend = {0};
    for (enum pair_side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        const uint16_t style = role_style(sides[side].role);
        struct chart_line *line = chart_add_line(arena, &chart, style, sides[side].sign);
        for (size_t i = 0; i < live->row->values[side].count; i++) {
            chart_add_point(arena, line, (double)i + 1, live->row->values[side].items[i]);
            axis_cover(&chart.y, live->row->values[side].items[i]);
        }
        styled_line_add(arena, &legend, style, "%s %s", sides[side].sign, sides[side].name);
    }
    axis_widen(&chart.y, min_span);
    draw_heading_with_legend(area, y, "Values by pair", legend);
    draw_chart(area_part(area, 0, y + 1, area.width, rows + CHART_FOOTER_ROWS), &chart);
    return y + 1 + rows + CHART_FOOTER_ROWS;
}

/* The changes that the verdict rests on, in per cent, between the dotted lines of the threshold. */
static int32_t draw_changes(struct area area, int32_t y, const struct live_row *live, int32_t rows)
{
    struct arena *arena = area.canvas->arena;
    const struct paired_row *row = live->row;
    const double limit = 100 * live->threshold;
    struct chart chart = chart_of_pairs(live, "%");
    struct styled_line legend = {0};
    chart.y = (struct axis){-limit, limit, "%", false};
    *PUSH(arena, &chart.band) = (struct chart_range){chart.x.low, chart.x.high, -limit, limit, STYLE_FAINT};
    for (size_t i = 0; i < row->values[SIDE_OLD].count; i++) {
        const double change =
            100 * relative_change(row->values[SIDE_OLD].items[i], row->values[SIDE_NEW].items[i]);
        if (!isfinite(change))
            continue;
        axis_cover(&chart.y, change);
        chart_add_mark(
            arena, &chart,
            (struct chart_mark){MARK_AT_VALUE, (double)i + 1, change, "●", live_row_sign(live).style, NULL});
    }
    axis_widen(&chart.y, min_span);
    styled_line_add(arena, &legend, STYLE_FAINT, "%s threshold", band_legend_sign());
    draw_heading_with_legend(area, y, "Change in each pair", legend);
    draw_chart(area_part(area, 0, y + 1, area.width, rows + CHART_FOOTER_ROWS), &chart);
    return y + 1 + rows + CHART_FOOTER_ROWS;
}

/* A bisection compares other versions than its caption names. */
static struct styled_line versions_line(struct arena *arena, const struct samples_state *state)
{
    struct styled_line line = {0};
    for (enum pair_side side = SIDE_OLD; state->progress->bisection && side < SIDE_COUNT; side++)
        styled_line_add(arena, &line, STYLE_PLAIN, "%s %s", sides[side].name,
                        version_label(state->progress, state->comparison->versions[side]));
    return line;
}

static int32_t draw_page(struct explorer *explorer, struct screen *screen, struct area area)
{
    (void)explorer;
    struct arena *arena = area.canvas->arena;
    const struct samples_state *state = screen->state;
    const struct live_row live =
        live_row_of(state->progress, state->comparison, &state->comparison->rows.items[state->row]);
    const struct styled_line verdict = live_row_line(arena, &live), versions = versions_line(arena, state);
    const struct box_plots boxes = box_plots_of_pairs(arena, live.row);
    const bool is_tall = area.height >= MIN_TALL_ROWS;
    const struct area page = area_part(area, 0, 0, area.width, INT16_MAX);
    int32_t y = draw_progress(page, state->progress, &versions);
    y += draw_wrapped(page, y, MAX_NAME_ROWS, STYLE_BOLD, live.row->test);
    y += draw_styled_line(page, y, 2, &verdict);
    if (!live.row->values[SIDE_OLD].count)
        return y + 1 + draw_wrapped(page, y + 1, 1, STYLE_FAINT, "No pair has both values.");
    draw_heading(page, y, "Distributions");
    y = draw_box_plots(page, y + 1, &boxes, is_tall ? 3 : 2, false);
    const int32_t spare = (area.height - y) / (is_tall ? 2 : 1) - 1 - CHART_FOOTER_ROWS,
                  rows = MIN(MAX(spare, MIN_CHART_ROWS), MAX_CHART_ROWS);
    return draw_changes(page, draw_values(page, y, &live, rows), &live, rows);
}

const struct screen_kind samples_screen = {
    .title = "Samples",
    .keymaps = {&moving_keys, &copy_and_save_keys},
    .state_size = sizeof(struct samples_state),
    .inherits_caption = true,
    .draw_page = draw_page,
};
