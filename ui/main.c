#include <signal.h>
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "ui/cli/command.h"
#include "ui/cli/say.h"
#include "ui/tui/terminal.h"

static _Noreturn void give_up(void)
{
    terminal_close();
    say_plainly("out of memory");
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

int main(int argc, char **argv)
{
    on_out_of_memory(give_up);
    keep_freed_memory();
    signal(SIGXFSZ, SIG_IGN); /* a write past `ulimit -f` then fails like one on a full disk */
    return (int)command_run((const char *const *)argv + 1, argc > 1 ? (size_t)argc - 1 : 0);
}
