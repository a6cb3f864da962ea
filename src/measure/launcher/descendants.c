#include "src/measure/launcher/descendants.h"

#include <dirent.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "src/base/clock.h"

enum {
    GRACE_MS = 1000, /* after each signal */
    CHECK_NS = 2 * 1000 * 1000,
    MAX_SIGNALLED = 256, /* further children get only SIGKILL */
};

/* The children that have had SIGTERM. Some programs take a second one as a demand to skip their clean-up. */
struct signalled {
    pid_t children[MAX_SIGNALLED];
    size_t count;
};

void descendants_adopt_orphans(void)
{
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
}

/* Whether the process is a child of this one that has not ended. Only a child can be waited for. */
static bool is_living_child(pid_t pid)
{
    return pid > 0 && waitpid(pid, NULL, WNOHANG) == 0;
}

/* False if the child is in the list already, or if the list is full. */
static bool add_once(struct signalled *signalled, pid_t child)
{
    for (size_t i = 0; i < signalled->count; i++)
        if (signalled->children[i] == child)
            return false;
    if (signalled->count == MAX_SIGNALLED)
        return false;
    signalled->children[signalled->count++] = child;
    return true;
}

static void signal_children_outside(pid_t group, int number, struct signalled *signalled)
{
    DIR *processes = opendir("/proc");
    if (!processes)
        return;
    for (const struct dirent *entry; (entry = readdir(processes));) {
        const pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        if (is_living_child(pid) && getpgid(pid) != group && (number == SIGKILL || add_once(signalled, pid)))
            kill(getpgid(pid) == pid ? -pid : pid, number);
    }
    closedir(processes);
}

/* Reaps the children that have ended. */
static bool have_all_ended(pid_t group)
{
    pid_t reaped;
    while ((reaped = waitpid(-1, NULL, WNOHANG)) > 0)
        continue;
    return reaped < 0 && kill(-group, 0) != 0;
}

static bool end_with(pid_t group, int number)
{
    struct signalled signalled = {.count = 0};
    kill(-group, number);
    kill(-group, SIGCONT); /* a stopped process does not act on SIGTERM */
    for (const int64_t deadline = now_ms() + GRACE_MS; !have_all_ended(group);) {
        if (now_ms() > deadline)
            return false;
        signal_children_outside(group, number, &signalled);
        nanosleep(&(struct timespec){.tv_nsec = CHECK_NS}, NULL);
    }
    return true;
}

void descendants_end(pid_t group)
{
    if (!have_all_ended(group) && !end_with(group, SIGTERM))
        end_with(group, SIGKILL);
}
