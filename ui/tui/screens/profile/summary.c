#include "ui/tui/screens/profile/summary.h"

#include "ui/table/outline.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/navigate.h"
#include "ui/views/profile/counts.h"
#include "ui/views/profile/summary.h"

enum { MIN_CURVE_ROWS = 10, TABLE_WIDTH = 50, MIN_TWO_COLUMN_WIDTH = 120, UNLIMITED = INT16_MAX };

struct summary_state {
    const struct profile_view *view;
};

/* Draws a profile's totals and, if the curve can be drawn, that and its cutoffs. Returns the next y. */
static int32_t draw_summary(struct area area, int32_t y, const struct profile *profile, const char *label)
{
    struct arena *arena = area.canvas->arena;
    const struct profile_summary *summary = &profile->summary;
    const struct table cutoffs = cutoffs_table(arena, profile);
    const bool is_wide = area.width >= MIN_TWO_COLUMN_WIDTH;
    const int32_t width = is_wide ? area.width - TABLE_WIDTH - 2 : area.width,
                  height = is_wide ? MAX((int32_t)cutoffs.rows.count + 1, MIN_CURVE_ROWS) : MIN_CURVE_ROWS;
    struct styled_line line = profile_summary_line(arena, profile);
    styled_line_add(arena, &line, STYLE_PLAIN, "%s counts, up to %s", count_text(arena, summary->counts),
                    profile_count_text(arena, profile, summary->max_count));
    draw_heading(area, y, label);
    y += 1 + draw_styled_line(area, y + 1, UNLIMITED, &line);
    if (!draw_cumulative_curve(area_part(area, 0, y, width, height), profile))
        return y;
    if (!is_wide)
        return y + height + draw_table(area, y + height, &cutoffs, NULL) + 1;
    const int32_t rows = draw_table(area_part(area, width + 2, y, TABLE_WIDTH, UNLIMITED), 0, &cutoffs, NULL);
    return y + MAX(height, rows) + 1;
}

static int32_t draw_page(struct explorer *explorer, struct screen *screen, struct area area)
{
    const struct profile_view *view = ((const struct summary_state *)screen->state)->view;
    const struct styled_line movement =
        view->before ? profile_difference_line(area.canvas->arena, view) : (struct styled_line){0};
    int32_t y = draw_styled_line(area, 0, UNLIMITED, &movement);
    (void)explorer;
    y = view->before ? draw_summary(area, y, view->before, view->before_label) : y;
    return draw_summary(area, y, view->after, view->after_label);
}

static struct table export_later_cutoffs(struct screen *screen, struct arena *arena, bool is_brief)
{
    (void)is_brief;
    return cutoffs_table(arena, ((const struct summary_state *)screen->state)->view->after);
}

const struct screen_kind summary_screen = {
    .title = "Summary",
    .keymaps = {&moving_keys, &copy_and_save_keys},
    .state_size = sizeof(struct summary_state),
    .draw_page = draw_page,
    .export_table = export_later_cutoffs,
    .inherits_caption = true,
};

void summary_screen_open(struct explorer *explorer, const struct profile_view *view)
{
    explorer_push(explorer, &summary_screen, &(struct summary_state){view});
}
