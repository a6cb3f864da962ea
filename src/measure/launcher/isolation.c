#include "src/measure/launcher/isolation.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static void reset_signals(void)
{
    sigset_t none;
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

/* The limit on descriptors may be a billion, so asks the system which are open. */
static int highest_descriptor(void)
{
    int highest = FD_SETSIZE;
    DIR *folder = opendir("/dev/fd");
    if (!folder)
        return highest;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const int descriptor = (int)strtol(entry->d_name, NULL, 10);
        highest = descriptor > highest ? descriptor : highest;
    }
    closedir(folder);
    return highest;
}

void isolate_process(const int *kept, size_t count)
{
    setsid();
    reset_signals();
    for (int descriptor = highest_descriptor(); descriptor >= 0; descriptor--) {
        size_t i = 0;
        while (i < count && kept[i] != descriptor)
            i++;
        if (i < count)
            fcntl(descriptor, F_SETFD, FD_CLOEXEC);
        else
            close(descriptor);
    }
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        open("/dev/null", descriptor == STDIN_FILENO ? O_RDONLY : O_WRONLY);
}
