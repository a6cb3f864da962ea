#include "ui/term/terminal.h"

#include <curses.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "src/base/base64.h"
#include "src/base/text.h"
#include "ui/term/keyboard.h"
#include "ui/term/signals.h"

enum { DEFAULT_WIDTH = 80 };

static const char fallback_type[] = "xterm-256color";

static struct {
    SCREEN *screen;
    FILE *keys;
    enum colour_depth depth;
    bool has_faint;
    struct sigaction stop_action; /* while suspended: what curses does on Ctrl-Z */
} terminal;

bool terminal_is_capable(int descriptor)
{
    return isatty(descriptor) && !text_equal(getenv("TERM"), "dumb");
}

/* Standard input, or /dev/tty if standard input carries the data. NULL if neither is a terminal. */
static FILE *open_keyboard(void)
{
    return isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "r");
}

static void close_keyboard(FILE *keys)
{
    if (keys && keys != stdin)
        fclose(keys);
}

bool terminal_has_keyboard(void)
{
    FILE *keys = open_keyboard();
    const bool has_keys = keys != NULL;
    close_keyboard(keys);
    return has_keys;
}

int32_t terminal_width(int descriptor)
{
    struct winsize size;
    if (ioctl(descriptor, TIOCGWINSZ, &size) != 0)
        return 0;
    return size.ws_col ? size.ws_col : DEFAULT_WIDTH;
}

/* Starts curses for this TERM value. NULL if the type is unknown, or cannot position the cursor. */
static SCREEN *start_curses(const char *type)
{
    SCREEN *screen = newterm(type, stdout, terminal.keys);
    if (!screen || tigetstr("cup"))
        return screen;
    endwin();
    delscreen(screen);
    return NULL;
}

static void set_up_colour_and_faint(bool is_wanted)
{
    terminal.has_faint = is_wanted;
    const bool has_colour = is_wanted && has_colors() && start_color() == OK && use_default_colors() == OK;
    terminal.depth = !has_colour ? NO_COLOURS : COLORS >= 256 ? XTERM_COLOURS : ANSI_COLOURS;
    for (uint16_t colour = 1; has_colour && colour < COLOUR_COUNT; colour++) {
        const struct colour_pair pair = palette_colours(colour, terminal.depth);
        init_pair((int16_t)colour, pair.foreground, pair.background);
    }
}

static void restore_terminal(void)
{
    endwin();
}

bool terminal_open(bool has_colour, struct diag *diag)
{
    const char *type = getenv("TERM");
    *diag->text = '\0';
    terminal.keys = open_keyboard();
    if (!terminal.keys)
        return FAIL(diag, NOWHERE, "there is no keyboard to read; `benchtop report` needs none");
    signals_catch(restore_terminal); /* first, so that curses leaves these signals to us */
    use_tioctl(TRUE);                /* the terminal knows its size better than a stale LINES does */
    terminal.screen = start_curses(type);
    if (!terminal.screen) {
        diag_set(diag, NOWHERE, "TERM=%s is not known here, so %s is assumed", type ? type : "",
                 fallback_type);
        terminal.screen = start_curses(fallback_type);
    }
    if (!terminal.screen) {
        signals_release();
        close_keyboard(terminal.keys);
        return FAIL(diag, NOWHERE, "TERM=%s is not known here, nor is %s; `benchtop report` needs neither",
                    type ? type : "", fallback_type);
    }
    keyboard_set_up();
    set_up_colour_and_faint(has_colour);
    curs_set(0);
    leaveok(stdscr, TRUE);
    idlok(stdscr, TRUE);
    return true;
}

void terminal_close(void)
{
    if (!terminal.screen)
        return;
    endwin();
    delscreen(terminal.screen);
    terminal.screen = NULL;
    close_keyboard(terminal.keys);
    signals_release();
}

struct area terminal_canvas(struct arena *arena)
{
    const struct area whole = canvas_new(arena, COLS, LINES);
    whole.canvas->depth = terminal.depth;
    return whole;
}

/* Styles in the terminal's own colours share pair 0, since each switch of pairs costs an escape sequence. */
static int16_t colour_pair_of(uint16_t style)
{
    const struct colour_pair colours = palette_colours(style, terminal.depth);
    const bool is_default = colours.foreground == DEFAULT_COLOUR && colours.background == DEFAULT_COLOUR;
    return (int16_t)(is_default || !terminal.depth ? 0 : style & STYLE_COLOURS);
}

static bool is_blank(const struct glyph *glyph)
{
    return (!glyph->codes[0] || glyph->codes[0] == ' ') && !glyph->codes[1];
}

/* Whether the glyph, which is not at the end of a row, has the style of visible glyphs on both sides. */
static bool is_between_words(const struct glyph *glyph)
{
    return !is_blank(glyph - 1) && !is_blank(glyph + 1) && glyph[-1].style == glyph->style &&
           glyph[1].style == glyph->style;
}

/* Blanks stay unstyled, so that curses can clear runs of them. One between words keeps its style, which saves
 * two switches. */
static void put_glyph_unless_blank(int32_t x, int32_t y, const struct glyph *glyph, bool is_inner)
{
    const uint16_t style = glyph->style;
    const wchar_t text[] = {glyph->codes[0] ? glyph->codes[0] : ' ', glyph->codes[1], glyph->codes[2], 0};
    const bool shows_blanks = style & (STYLE_REVERSED | STYLE_UNDERLINED) ||
                              palette_colours(style, terminal.depth).background != DEFAULT_COLOUR;
    if (glyph->is_covered || (is_blank(glyph) && !shows_blanks && !(is_inner && is_between_words(glyph))))
        return;
    const attr_t attributes = (style & STYLE_BOLD ? A_BOLD : 0) | (style & STYLE_REVERSED ? A_REVERSE : 0) |
                              (style & STYLE_UNDERLINED ? A_UNDERLINE : 0) |
                              (style & STYLE_FAINT && terminal.has_faint ? A_DIM : 0);
    cchar_t cell;
    setcchar(&cell, text, attributes, colour_pair_of(style), NULL);
    mvadd_wch(y, x, &cell);
}

void terminal_show(const struct canvas *canvas)
{
    const struct glyph *glyph = canvas->glyphs;
    erase();
    for (int32_t y = 0; y < canvas->height; y++)
        for (int32_t x = 0; x < canvas->width; x++)
            put_glyph_unless_blank(x, y, glyph++, x > 0 && x + 1 < canvas->width);
    refresh();
}

void terminal_force_redraw(void)
{
    clearok(curscr, TRUE);
}

void terminal_use_mouse(bool is_on)
{
    mouseinterval(0);
    mousemask(is_on ? BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED : 0, NULL);
}

/* Uses the escape sequence OSC 52, whose text is in base 64. */
void terminal_send_clipboard(const char *text, size_t size)
{
    struct arena arena = {0};
    printf("\033]52;c;%s\a", base64_encode(&arena, text, size));
    fflush(stdout);
    arena_release(&arena);
}

static void adopt_size_and_force_redraw(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col)
        resize_term(size.ws_row, size.ws_col);
    terminal_force_redraw();
}

/* Ctrl-Z then only stops this process, since the handler of curses would draw over the other program. */
void terminal_suspend(void)
{
    endwin();
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &terminal.stop_action);
}

/* The terminal is in line mode, and so has input only after Enter. Ctrl-C and a hang-up end the wait too. */
static void wait_for_line(void)
{
    const int keys = fileno(terminal.keys);
    fd_set readable;
    do {
        signals_take(SIGNAL_RESIZE);
        FD_ZERO(&readable);
        FD_SET(keys, &readable);
        signals_wait(&readable, keys, NO_TIMEOUT);
    } while (!FD_ISSET(keys, &readable) && !terminal_take_interrupt());
}

void terminal_resume(const char *request)
{
    signals_take(SIGNAL_INTERRUPT);
    if (request && !signals_peek(SIGNAL_END)) {
        printf("%s\n", request);
        fflush(stdout);
        wait_for_line();
        flushinp();
    }
    sigaction(SIGTSTP, &terminal.stop_action, NULL);
    adopt_size_and_force_redraw();
    if (!signals_peek(SIGNAL_END))
        doupdate();
}

/* Whether the terminal is gone. Ask only when the keyboard is readable: it then has no bytes if gone. */
static bool has_hung_up(void)
{
    int waiting = 0;
    return ioctl(fileno(terminal.keys), FIONREAD, &waiting) != 0 || !waiting;
}

struct input terminal_read(void)
{
    if (signals_take(SIGNAL_END))
        return (struct input){.kind = INPUT_END};
    if (signals_take(SIGNAL_INTERRUPT))
        return (struct input){.kind = INPUT_KEY, .key = "Ctrl-C"};
    if (!signals_take(SIGNAL_RESIZE))
        return keyboard_read();
    adopt_size_and_force_redraw();
    return (struct input){.kind = INPUT_RESIZE};
}

bool terminal_wait(fd_set *others, int highest, int32_t timeout_ms)
{
    const int keys = fileno(terminal.keys);
    FD_SET(keys, others);
    signals_wait(others, MAX(highest, keys), timeout_ms);
    return !(FD_ISSET(keys, others) && has_hung_up() && !signals_take(SIGNAL_INTERRUPT));
}

bool terminal_take_interrupt(void)
{
    return signals_take(SIGNAL_END) || signals_take(SIGNAL_INTERRUPT);
}
