#include "ui/cli/commands/measure/waiting.h"

#include <poll.h>
#include <unistd.h>

#include "src/base/clock.h"
#include "src/base/intern.h"
#include "ui/cli/messages.h"
#include "ui/term/signals.h"
#include "ui/term/terminal.h"
#include "ui/views/measure/progress.h"

enum { MAX_SLEEP_MS = 200, TERMINAL_LINE_MS = 200, LOG_LINE_MS = 15 * 1000 };

/* A terminal gets one line that is rewritten. A log gets a line for each stage, and then one now and then. */
static void show_progress(struct waiting *waiting)
{
    const struct measuring *measuring = waiting->measuring;
    const bool is_terminal = terminal_is_capable(STDERR_FILENO), is_due = now_ms() >= waiting->next_line_ms;
    const struct progress progress = measuring_progress(measuring);
    struct arena arena = {0};
    const char *stage = progress_stage_text(&arena, &progress);
    const bool is_new_stage = hash_string(0, stage) != waiting->printed_stage;
    if (is_terminal && is_due)
        progress_show_text(arena_printf(&arena, "%s; %s", progress_count_text(&arena, &progress), stage));
    else if (!is_terminal && (is_new_stage || is_due))
        message_print("%s", is_new_stage ? stage : progress_count_text(&arena, &progress));
    if (is_due || (is_new_stage && !is_terminal))
        waiting->next_line_ms = now_ms() + (is_terminal ? TERMINAL_LINE_MS : LOG_LINE_MS);
    waiting->printed_stage = hash_string(0, stage);
    arena_release(&arena);
}

void waiting_give_notices(struct waiting *waiting)
{
    const struct measuring *measuring = waiting->measuring;
    const struct texts *notices = &measuring_status(measuring)->notices;
    while (waiting->given_notices < notices->count)
        workspace_notice(&measuring->job->workspace, "%s", notices->items[waiting->given_notices++]);
}

static bool was_signalled(void)
{
    return signals_peek(SIGNAL_INTERRUPT) || signals_peek(SIGNAL_END);
}

/* The sleep is short, since a signal may arrive just before it. */
bool waiting_hook(void *waiting, int descriptor, int32_t timeout_ms)
{
    if (was_signalled())
        return false;
    waiting_give_notices(waiting);
    show_progress(waiting);
    poll(&(struct pollfd){descriptor, POLLIN, 0}, 1,
         timeout_ms < 0 ? MAX_SLEEP_MS : MIN(timeout_ms, MAX_SLEEP_MS));
    return !was_signalled();
}

static void ignore_signal(int number)
{
    (void)number;
}

/* SIGPIPE gets a handler, since children would inherit SIG_IGN. */
void waiting_begin(struct waiting *waiting)
{
    signals_catch(progress_hide);
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = ignore_signal}, &waiting->earlier_pipe_action);
}

void waiting_end(struct waiting *waiting)
{
    sigaction(SIGPIPE, &waiting->earlier_pipe_action, NULL);
    signals_release();
}
