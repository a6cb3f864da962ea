#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "ui/cli/command.h"
#include "ui/cli/messages.h"
#include "ui/term/terminal.h"

static _Noreturn void give_up(void)
{
    terminal_close();
    message_print_literal("out of memory");
    exit(EXIT_TROUBLE);
}

/* Arenas come and go by the megabyte. To hand each back to the system, and fault it in again, costs more than
 * the work that is done in it. */
static void keep_freed_memory(void)
{
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TOP_PAD, 4 << 20);
#endif
}

/* A process inherits which signals are blocked and ignored, and passes that on to git and curl. Signals that
 * end a process stay ignored, as nohup means them to. */
static void reset_signals(void)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGCHLD, SIG_DFL); /* while it is ignored, the system discards the exit status of each child */
    signal(SIGXFSZ, SIG_IGN); /* a write past `ulimit -f` then fails like one on a full disk */
}

/* The next file to be opened would take the number of a closed standard stream, and get what is meant for the
 * stream. The placeholder is opened in the wrong direction, so that using the stream still fails. */
static void reserve_standard_descriptors(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int argc, char **argv)
{
    on_out_of_memory(give_up);
    keep_freed_memory();
    reset_signals();
    reserve_standard_descriptors();
    return (int)command_run((const char *const *)argv + 1, argc > 1 ? (size_t)argc - 1 : 0);
}
