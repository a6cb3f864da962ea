#include "ui/term/signals.h"

#include <errno.h>
#include <signal.h>
#include <sys/select.h>

#include "src/base/arena.h"

enum { MAX_DEPTH = 2 };
enum { FATAL = SIGNAL_COUNT }; /* in place of an event: the signal kills the process */

/* SIGCONT counts as a resize, since the size may have changed while the process was stopped. */
static const struct caught_signal {
    int number, event;
} caught[] = {
    {SIGHUP, SIGNAL_END},      {SIGTERM, SIGNAL_END},    {SIGINT, SIGNAL_INTERRUPT},
    {SIGWINCH, SIGNAL_RESIZE}, {SIGCONT, SIGNAL_RESIZE}, {SIGQUIT, FATAL},
    {SIGABRT, FATAL},          {SIGSEGV, FATAL},         {SIGBUS, FATAL},
    {SIGFPE, FATAL},           {SIGILL, FATAL},
};

static struct sigaction earlier_actions[COUNT_OF(caught)];
static volatile sig_atomic_t arrived[SIGNAL_COUNT]; /* the number of the signal that caused the event, or 0 */
static void (*fatal_handlers[MAX_DEPTH])(void);
static volatile sig_atomic_t depth; /* how many calls of signals_catch() are not released */

static void record_signal(int number)
{
    for (size_t i = 0; i < COUNT_OF(caught); i++)
        if (caught[i].number == number && caught[i].event != FATAL)
            arrived[caught[i].event] = number;
}

static void tidy_and_die(int number)
{
    signal(number, SIG_DFL);
    fatal_handlers[depth - 1]();
    raise(number);
}

void signals_catch(void (*on_fatal)(void))
{
    fatal_handlers[depth] = on_fatal;
    if (depth++)
        return;
    for (size_t i = 0; i < COUNT_OF(caught); i++) {
        const struct sigaction ours = {.sa_handler = caught[i].event == FATAL ? tidy_and_die : record_signal,
                                       .sa_flags = SA_RESTART};
        sigaction(caught[i].number, NULL, &earlier_actions[i]);
        if (earlier_actions[i].sa_handler == SIG_DFL)
            sigaction(caught[i].number, &ours, NULL);
    }
}

void signals_release(void)
{
    for (size_t i = 0; depth == 1 && i < COUNT_OF(caught); i++)
        sigaction(caught[i].number, &earlier_actions[i], NULL);
    if (!--depth && arrived[SIGNAL_END])
        raise(arrived[SIGNAL_END]);
}

bool signals_peek(enum signal_event event)
{
    return arrived[event];
}

bool signals_take(enum signal_event event)
{
    const bool has_arrived = arrived[event];
    if (has_arrived && event != SIGNAL_END)
        arrived[event] = 0;
    return has_arrived;
}

/* Signals stay blocked between the check for events and the sleep, so that none is slept through. */
void signals_wait(fd_set *descriptors, int highest, int32_t timeout_ms)
{
    const struct timespec timeout = {timeout_ms / 1000, timeout_ms % 1000 * 1000000L};
    sigset_t all, old_mask;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &old_mask);
    if (arrived[SIGNAL_END] || arrived[SIGNAL_INTERRUPT] || arrived[SIGNAL_RESIZE] ||
        (pselect(highest + 1, descriptors, NULL, NULL, timeout_ms < 0 ? NULL : &timeout, &old_mask) < 0 &&
         errno == EINTR))
        FD_ZERO(descriptors);
    sigprocmask(SIG_SETMASK, &old_mask, NULL);
}
