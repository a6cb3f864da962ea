/* The entry point: puts the process into a known state, and runs the command line. */
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "src/base/heap.h"
#include "src/base/self_process.h"
#include "ui/cli/dispatch.h"
#include "ui/cli/messages.h"
#include "ui/term/terminal.h"

static _Noreturn void exit_out_of_memory(void)
{
    terminal_close();
    message_print_literal("out of memory");
    exit(EXIT_TROUBLE);
}

/* Unblocks all signals and resets SIGCHLD, since git and curl would inherit those too, and ignores SIGXFSZ.
 * Signals that end a process stay ignored if they were, as nohup intends. */
static void reset_signals(void)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGCHLD, SIG_DFL); /* while it is ignored, the system discards the exit status of each child */
    signal(SIGXFSZ, SIG_IGN); /* a write past `ulimit -f` then fails like one on a full disk */
}

/* Opens /dev/null on each closed standard stream, or else the next file to be opened would take the stream's
 * descriptor and its data. The direction is the wrong one, so that using the stream still fails. */
static void reserve_standard_descriptors(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int argc, char **argv)
{
    set_out_of_memory_handler(exit_out_of_memory);
    heap_set_up();
    reset_signals();
    reserve_standard_descriptors();
    self_process_set_up(argv[0]);
    return (int)command_run((const char *const *)argv + 1, argc > 1 ? (size_t)argc - 1 : 0);
}
