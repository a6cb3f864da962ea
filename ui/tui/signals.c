#include "ui/tui/signals.h"

#include <errno.h>
#include <signal.h>
#include <sys/select.h>

#include "src/base/arena.h"

enum { FATAL = NEWS_COUNT };

/* SIGCONT counts as a resize, since the size may have changed while we were stopped. */
static const struct meaning {
    int number, news;
} meanings[] = {
    {SIGHUP, NEWS_END},     {SIGTERM, NEWS_END}, {SIGINT, NEWS_INTERRUPT}, {SIGWINCH, NEWS_RESIZE},
    {SIGCONT, NEWS_RESIZE}, {SIGQUIT, FATAL},    {SIGABRT, FATAL},         {SIGSEGV, FATAL},
    {SIGBUS, FATAL},        {SIGFPE, FATAL},     {SIGILL, FATAL},
};

static struct sigaction earlier[COUNT_OF(meanings)];
static volatile sig_atomic_t arrived[NEWS_COUNT]; /* the signal's number */
static void (*last_act)(void);

static void note(int number)
{
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (meanings[i].number == number && meanings[i].news != FATAL)
            arrived[meanings[i].news] = number;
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
        const struct sigaction ours = {.sa_handler = meanings[i].news == FATAL ? die : note,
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
    if (arrived[NEWS_END])
        raise(arrived[NEWS_END]);
}

bool signals_take(enum news news)
{
    const bool has_arrived = arrived[news];
    if (has_arrived && news != NEWS_END)
        arrived[news] = 0;
    return has_arrived;
}

/* Signals stay blocked between the look at the news and the sleep, so that none is slept through. */
bool signals_wait(int descriptor)
{
    sigset_t all, usual;
    fd_set readable;
    sigfillset(&all);
    FD_ZERO(&readable);
    FD_SET(descriptor, &readable);
    sigprocmask(SIG_BLOCK, &all, &usual);
    bool has_news = arrived[NEWS_END] || arrived[NEWS_INTERRUPT] || arrived[NEWS_RESIZE];
    if (!has_news)
        has_news = pselect(descriptor + 1, &readable, NULL, NULL, NULL, &usual) < 0 && errno == EINTR;
    sigprocmask(SIG_SETMASK, &usual, NULL);
    return !has_news;
}
