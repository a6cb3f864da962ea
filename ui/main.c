#include <signal.h>
#include <stdlib.h>

#include "ui/cli/command.h"
#include "ui/cli/say.h"
#include "ui/tui/terminal.h"

static _Noreturn void give_up(void)
{
    terminal_close();
    say_plainly("out of memory");
    exit(EXIT_TROUBLE);
}

int main(int argc, char **argv)
{
    on_out_of_memory(give_up);
    signal(SIGXFSZ, SIG_IGN); /* a write past `ulimit -f` then fails like one on a full disk */
    return (int)command_run((const char *const *)argv + 1, argc > 1 ? (size_t)argc - 1 : 0);
}
