#include "tests/support/tmux.h"

#include <string.h>
#include <unistd.h>

enum { MAX_CAPTURES = 1000, PAUSE_US = 20000 };

const char *tmux(const char *arguments)
{
    return output_of("tmux -u -S ./tmux.socket -f tmux.conf %s", arguments);
}

/* The terminal closes by itself in the end, in case the test is killed before it can clean up. */
void tmux_start(int width, int height, const char *command)
{
    write_file("tmux.conf", "set -g status off\nset -s escape-time 0\nset -s set-clipboard on\n"
                            "set -g default-terminal tmux-256color\n");
    write_file("command.sh", arena_printf(&scratch, "%s\necho \"exit status $?\"\nsleep 120\n", command));
    tmux(arena_printf(&scratch, "new-session -d -x %d -y %d 'sh command.sh'", width, height));
}

/* A server still answers for a moment after it is told to end, so the next one gets a new socket. */
void tmux_stop(void)
{
    shell("tmux -S ./tmux.socket kill-server; rm -f tmux.socket");
}

void tmux_close(void)
{
    tmux_stop();
    scratch_close();
}

void tmux_resize(int width, int height)
{
    tmux(arena_printf(&scratch, "resize-window -x %d -y %d", width, height));
}

void press(const char *keys)
{
    tmux(arena_printf(&scratch, "send-keys -- %s", keys));
}

/* Uses the encoding that the terminal's description has. */
void click(int x, int y)
{
    const bool is_sgr = strstr(output_of("tput -T tmux-256color kmous"), "[<");
    const char *at = is_sgr ? arena_printf(&scratch, "%d;%d", x + 1, y + 1)
                            : arena_printf(&scratch, "\\%o\\%o", x + 33, y + 33);
    press(arena_printf(&scratch, is_sgr ? "\"$(printf '\\033[<0;%sM')\"" : "\"$(printf '\\033[M %s')\"", at));
    press(arena_printf(&scratch, is_sgr ? "\"$(printf '\\033[<0;%sm')\"" : "\"$(printf '\\033[M#%s')\"", at));
}

static bool screen_has_lines(const char *screen, const char *text)
{
    for (char *rest = arena_copy(&scratch, text); screen && rest;) {
        const char *part = strsep(&rest, "\n");
        screen = strstr(screen, part);
        screen = screen ? screen + strlen(part) : NULL;
    }
    return screen != NULL;
}

/* Waits until the screen has, or lacks, the text. A frame may be half drawn, so it must be captured twice. */
static const char *wait_for_screen(const char *text, bool is_wanted)
{
    const char *screen = "";
    for (int i = 0; i < MAX_CAPTURES; i++) {
        const char *before = screen;
        screen = tmux("capture-pane -p");
        if (screen_has_lines(screen, text) == is_wanted && text_equal(screen, before))
            return screen;
        usleep(PAUSE_US);
    }
    cr_assert_fail("expected %s\"%s\" on the screen:\n%s", is_wanted ? "" : "no ", text, screen);
    return screen;
}

const char *see(const char *text)
{
    return wait_for_screen(text, true);
}

const char *see_no(const char *text)
{
    return wait_for_screen(text, false);
}

const char *styled_screen(void)
{
    return tmux("capture-pane -p -e");
}

const char *line_with(const char *screen, const char *text)
{
    const char *start = strstr(screen, text);
    cr_assert(start, "expected \"%s\" on the screen:\n%s", text, screen);
    while (start > screen && start[-1] != '\n')
        start--;
    return arena_copy_part(&scratch, start, strcspn(start, "\n"));
}
