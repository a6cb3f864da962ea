#include "ui/tui/screens/measure/status.h"

#include <unistd.h>

#include "ui/term/terminal.h"
#include "ui/tui/screens/profile/profile.h"

enum { TITLE_CELLS = 20, GAP = 2, MAX_STATUS_ROWS = 2, MAX_NOTICE_ROWS = 3, MAX_REASON_ROWS = 3 };

struct styled_line live_caption(const struct screen *screen, struct arena *arena)
{
    const struct live_state *state = screen->state;
    return progress_caption(arena, state->progress, terminal_width(STDOUT_FILENO) - TITLE_CELLS);
}

void live_open_profiles(struct explorer *explorer, const char *label)
{
    const struct profile_pairs *profiles = &((const struct live_state *)explorer->top->state)->profiles;
    const struct loaded_files *chosen = profiles->items;
    for (size_t i = 0; i < profiles->count; i++)
        chosen = text_equal(profiles->items[i].items[SIDE_NEW].label, label) ? &profiles->items[i] : chosen;
    if (profiles->count)
        profile_screen_open(explorer, chosen);
    else
        explorer_message(explorer, "There are no profiles; --profile records them after the measuring.");
}

bool live_has_profiles(const struct explorer *explorer)
{
    return ((const struct live_state *)explorer->top->state)->profiles.count;
}

int32_t draw_progress(struct area area, const struct progress *progress, const struct styled_line *details)
{
    struct arena *arena = area.canvas->arena;
    const struct texts *notices = &progress->status->notices;
    struct styled_line line = {0};
    *PUSH(arena, &line) = progress_activity(arena, progress);
    for (size_t i = 0; i < details->count; i++)
        *PUSH(arena, &line) = details->items[i];
    const int32_t end =
        draw_text_before(area, area.width, 0, STYLE_PLAIN, clock_text(arena, progress->status->elapsed_ms));
    const int32_t y = draw_styled_line(area_part(area, 0, 0, end - GAP, area.height), 0,
                                       progress->is_done ? MAX_STATUS_ROWS : 1, &line);
    if (!notices->count)
        return y;
    const char *latest = notices->items[notices->count - 1];
    return y + draw_wrapped(area, y, MAX_NOTICE_ROWS, STYLE_ODD,
                            notices->count == 1 ? latest
                                                : arena_printf(arena, "! shows %zu messages. The last: %s",
                                                               notices->count, latest));
}

/* Tabs become a space, since compilers and make indent with them. */
static struct texts output_lines(struct arena *arena, const char *output)
{
    struct texts lines = {0};
    for (char *rest = output ? arena_copy(arena, output) : NULL; rest;) {
        char *line = strsep(&rest, "\n");
        for (char *tab = line; (tab = strchr(tab, '\t'));)
            *tab = ' ';
        *PUSH(arena, &lines) = line;
    }
    return lines;
}

int32_t draw_failure(struct area area, struct failure_text failure, int32_t max_rows)
{
    const struct texts lines = output_lines(area.canvas->arena, failure.output_end);
    const struct area unseen = area_part(area, 0, 0, area.width, 0);
    draw_heading(area, 0, lines.count ? "What failed, and the end of its output" : "What failed");
    int32_t y = 1 + draw_wrapped(area, 1, MAX_REASON_ROWS, STYLE_BAD | STYLE_BOLD, failure.reason);
    size_t first = lines.count;
    for (int32_t end = y; first; first--) {
        end += MAX(draw_wrapped(unseen, 0, MAX_REASON_ROWS, STYLE_PLAIN, lines.items[first - 1]), 1);
        if (end > max_rows)
            break;
    }
    for (size_t i = first; i < lines.count; i++)
        y += MAX(draw_wrapped(area, y, MAX_REASON_ROWS, STYLE_PLAIN, lines.items[i]), 1);
    return y;
}
