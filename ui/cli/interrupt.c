#include "ui/cli/interrupt.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static volatile sig_atomic_t caught_signal;
static const char *volatile interrupt_message;
static struct sigaction earlier_action;

static void handle_interrupt(int signal_number)
{
    const int error = errno;
    caught_signal = signal_number;
    if (interrupt_message)
        (void)!write(STDERR_FILENO, interrupt_message, strlen(interrupt_message));
    errno = error;
}

void interrupt_catch(const char *message)
{
    const struct sigaction once = {.sa_handler = handle_interrupt, .sa_flags = (int)SA_RESETHAND};
    interrupt_message = message;
    sigaction(SIGINT, &once, &earlier_action);
}

void interrupt_restore(void)
{
    sigaction(SIGINT, &earlier_action, NULL);
}

bool interrupt_was_caught(void)
{
    return caught_signal;
}
