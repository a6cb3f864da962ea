#include "ui/term/signals.h"

#include <errno.h>
#include <signal.h>
#include <sys/select.h>
#include <unistd.h>

#include "src/base/arena.h"

enum { FATAL = SIGNAL_COUNT };

/* SIGCONT counts as a resize, since the size may have changed while we were stopped. */
static const struct meaning {
    int number, signal_event;
} meanings[] = {
    {SIGHUP, SIGNAL_END},      {SIGTERM, SIGNAL_END},    {SIGINT, SIGNAL_INTERRUPT},
    {SIGWINCH, SIGNAL_RESIZE}, {SIGCONT, SIGNAL_RESIZE}, {SIGQUIT, FATAL},
    {SIGABRT, FATAL},          {SIGSEGV, FATAL},         {SIGBUS, FATAL},
    {SIGFPE, FATAL},           {SIGILL, FATAL},
};

static struct sigaction earlier[COUNT_OF(meanings)];
static volatile sig_atomic_t arrived[SIGNAL_COUNT]; /* for a signal, its number */
static void (*last_act)(void);

static void note(int number)
{
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (meanings[i].number == number && meanings[i].signal_event != FATAL)
            arrived[meanings[i].signal_event] = number;
}

static void die(int number)
{
    signal(number, SIG_DFL);
    last_act();
    raise(number);
}

void signals_catch(void (*rescue)(void))
{
    last_act = rescue;
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        const struct sigaction ours = {.sa_handler = meanings[i].signal_event == FATAL ? die : note,
                                       .sa_flags = SA_RESTART};
        sigaction(meanings[i].number, NULL, &earlier[i]);
        if (earlier[i].sa_handler == SIG_DFL)
            sigaction(meanings[i].number, &ours, NULL);
    }
}

void signals_release(void)
{
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        sigaction(meanings[i].number, &earlier[i], NULL);
    if (arrived[SIGNAL_END])
        raise(arrived[SIGNAL_END]);
}

bool signals_peek(enum signal_event signal_event)
{
    return arrived[signal_event];
}

bool signals_take(enum signal_event signal_event)
{
    const bool has_arrived = arrived[signal_event];
    if (has_arrived && signal_event != SIGNAL_END)
        arrived[signal_event] = 0;
    return has_arrived;
}

/* Signals stay blocked between the check for events and the sleep, so that none is slept through. */
void signals_wait(fd_set *descriptors, int highest)
{
    sigset_t all, usual;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &usual);
    if (arrived[SIGNAL_END] || arrived[SIGNAL_INTERRUPT] || arrived[SIGNAL_RESIZE] ||
        (pselect(highest + 1, descriptors, NULL, NULL, NULL, &usual) < 0 && errno == EINTR))
        FD_ZERO(descriptors);
    sigprocmask(SIG_SETMASK, &usual, NULL);
}
