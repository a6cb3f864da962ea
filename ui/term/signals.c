#include "ui/term/signals.h"

#include <errno.h>
#include <signal.h>
#include <sys/select.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/inotify.h>
#endif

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
static volatile sig_atomic_t arrived[NEWS_COUNT]; /* for a signal, its number */
static void (*last_act)(void);
static int watch = -1; /* can be read after a write */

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

void signals_watch(const char *path)
{
#ifdef __linux__
    watch = watch < 0 ? inotify_init1(IN_NONBLOCK | IN_CLOEXEC) : watch;
    inotify_add_watch(watch, path, IN_CLOSE_WRITE);
#else
    (void)path;
#endif
}

void signals_release(void)
{
    if (watch >= 0)
        close(watch);
    watch = -1;
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        sigaction(meanings[i].number, &earlier[i], NULL);
    if (arrived[NEWS_END])
        raise(arrived[NEWS_END]);
}

bool signals_peek(enum news news)
{
    return arrived[news];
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
    if (watch >= 0)
        FD_SET(watch, &readable);
    sigprocmask(SIG_BLOCK, &all, &usual);
    bool has_news = arrived[NEWS_END] || arrived[NEWS_INTERRUPT] || arrived[NEWS_RESIZE];
    if (!has_news)
        has_news =
            pselect(MAX(descriptor, watch) + 1, &readable, NULL, NULL, NULL, &usual) < 0 && errno == EINTR;
    sigprocmask(SIG_SETMASK, &usual, NULL);
    for (char events[1024]; watch >= 0 && read(watch, events, sizeof events) > 0;)
        arrived[NEWS_WRITE] = true;
    return !has_news && FD_ISSET(descriptor, &readable);
}
