#include "ui/cli/interrupt.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

#include "ui/cli/messages.h"

static volatile sig_atomic_t interrupted;
static struct sigaction earlier_action;

static void print_notice(const char *text)
{
    message_print("%s", text);
}

static void note_interrupt(int signal_number)
{
    static const char text[] = "\nbenchtop: stopping after this file; another Ctrl-C stops at once\n";
    const int error = errno;
    interrupted = signal_number;
    (void)!write(STDERR_FILENO, text, sizeof text - 1);
    errno = error;
}

/* The handler serves once, so a second Ctrl-C kills the process when one file takes too long. */
static void catch_interrupt(void)
{
    const struct sigaction once = {.sa_handler = note_interrupt, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGINT, &once, &earlier_action);
}

static void end_import(void)
{
    progress_hide();
    sigaction(SIGINT, &earlier_action, NULL);
}

static bool is_interrupted(void)
{
    return interrupted;
}

const struct workspace_listener command_listener = {print_notice, catch_interrupt, progress_show, end_import,
                                                    is_interrupted};
