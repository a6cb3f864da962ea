#include "ui/tui/live.h"

#include "src/base/clock.h"
#include "ui/term/terminal.h"
#include "ui/tui/event_loop.h"
#include "ui/tui/frame.h"
#include "ui/tui/tabs.h"

extern const struct screen_kind run_screen, bisect_screen;

enum { FRAME_MS = 250 };

bool live_open(struct live *live, struct progress progress, bool has_colour, struct diag *diag)
{
    if (!terminal_open(has_colour, diag))
        return false;
    live->progress = progress;
    struct screen *screen =
        screen_new(live->progress.bisection ? &bisect_screen : &run_screen, &tabless_keys);
    ((struct live_state *)screen->state)->progress = &live->progress;
    live->explorer = (struct explorer){.config = &live->config,
                                       .workspace = &live->workspace,
                                       .tabs = {[REPORT_TAB] = screen},
                                       .top = screen,
                                       .message = *diag,
                                       .is_measuring = true};
    return true;
}

/* The screens hold pointers into the progress, which may have moved since the last call. */
static void take_in_progress(struct live *live)
{
    if (live->progress.bisection)
        live->progress.comparison = live->progress.bisection->comparison;
    live->workspace.notices = live->progress.status->notices;
    explorer_invalidate(&live->explorer);
}

bool live_wait(void *context, int descriptor, int32_t timeout_ms)
{
    struct live *live = context;
    struct explorer *explorer = &live->explorer;
    take_in_progress(live);
    if (now_ms() >= live->frame_time && !explorer->is_done) {
        frame_show(explorer);
        live->frame_time = now_ms() + FRAME_MS;
    }
    if (!explorer->is_done)
        event_loop_wait(explorer, descriptor, (int32_t)MAX(MIN(timeout_ms, live->frame_time - now_ms()), 0));
    return !explorer->is_done;
}

void live_finish(struct live *live, struct progress progress, struct profile_pairs profiles)
{
    struct explorer *explorer = &live->explorer;
    live->progress = progress;
    take_in_progress(live);
    explorer->is_measuring = false;
    explorer->is_done = explorer->has_lost_terminal;
    ((struct live_state *)explorer->tabs[REPORT_TAB]->state)->profiles = profiles;
    if (profiles.count && !explorer->top->below && !explorer->prompt.kind)
        live_open_profiles(explorer, NULL);
    event_loop(explorer);
    tasks_cancel_all(&explorer->tasks);
    explorer_show_tab(explorer, REPORT_TAB);
    screen_free(explorer->top);
    terminal_close();
}
