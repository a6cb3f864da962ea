#include "ui/term/terminal.h"

#include <curses.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "src/base/base64.h"
#include "src/base/text.h"
#include "ui/term/keyboard.h"
#include "ui/term/signals.h"

enum { USUAL_WIDTH = 80 };

static const char stand_in_type[] = "xterm-256color";

static struct {
    SCREEN *screen;
    FILE *keys;
    bool has_colour, has_faint;
} terminal;

bool terminal_is_capable(int descriptor)
{
    return isatty(descriptor) && !text_equal(getenv("TERM"), "dumb");
}

/* Standard input may be carrying the data. */
static FILE *open_keys(void)
{
    return isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "r");
}

static void close_keys(FILE *keys)
{
    if (keys && keys != stdin)
        fclose(keys);
}

bool terminal_has_keyboard(void)
{
    FILE *keys = open_keys();
    const bool has_keys = keys != NULL;
    close_keys(keys);
    return has_keys;
}

int32_t terminal_width(int descriptor)
{
    struct winsize size;
    if (ioctl(descriptor, TIOCGWINSZ, &size) != 0)
        return 0;
    return size.ws_col ? size.ws_col : USUAL_WIDTH;
}

static SCREEN *open_screen(const char *type)
{
    SCREEN *screen = newterm(type, stdout, terminal.keys);
    if (!screen || tigetstr("cup"))
        return screen;
    endwin();
    delscreen(screen);
    return NULL;
}

static void prepare_colours(bool is_wanted)
{
    terminal.has_faint = is_wanted;
    terminal.has_colour = is_wanted && has_colors() && start_color() == OK && use_default_colors() == OK;
    for (int16_t style = 1; terminal.has_colour && style <= STYLE_COLOURS; style++)
        init_pair(style, style_colours[style], -1);
}

static void rescue(void)
{
    endwin();
}

bool terminal_open(bool has_colour, struct diag *note)
{
    const char *type = getenv("TERM");
    *note->text = '\0';
    terminal.keys = open_keys();
    if (!terminal.keys)
        return FAIL(note, NOWHERE, "there is no keyboard to read; `benchtop report` needs none");
    signals_catch(rescue); /* first, so that curses leaves these signals to us */
    use_tioctl(TRUE);      /* the terminal knows its size better than a stale LINES does */
    terminal.screen = open_screen(type);
    if (!terminal.screen) {
        diag_set(note, NOWHERE, "TERM=%s is not known here, so %s is assumed", type ? type : "",
                 stand_in_type);
        terminal.screen = open_screen(stand_in_type);
    }
    if (!terminal.screen) {
        signals_release();
        close_keys(terminal.keys);
        return FAIL(note, NOWHERE, "TERM=%s is not known here, nor is %s; `benchtop report` needs neither",
                    type ? type : "", stand_in_type);
    }
    keyboard_prepare();
    prepare_colours(has_colour);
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
    close_keys(terminal.keys);
    signals_release();
}

struct area terminal_canvas(struct arena *arena)
{
    return canvas_new(arena, COLS, LINES);
}

static void put_glyph(int32_t x, int32_t y, const struct glyph *glyph)
{
    const uint8_t style = glyph->style;
    const wchar_t text[] = {glyph->codes[0] ? glyph->codes[0] : ' ', glyph->codes[1], glyph->codes[2], 0};
    if (glyph->is_covered || (text[0] == ' ' && !text[1] && !(style & (STYLE_REVERSED | STYLE_UNDERLINED))))
        return;
    const attr_t attributes = (style & STYLE_BOLD ? A_BOLD : 0) | (style & STYLE_REVERSED ? A_REVERSE : 0) |
                              (style & STYLE_UNDERLINED ? A_UNDERLINE : 0) |
                              (style & STYLE_FAINT && terminal.has_faint ? A_DIM : 0);
    cchar_t cell;
    setcchar(&cell, text, attributes, (int16_t)(terminal.has_colour ? style & STYLE_COLOURS : 0), NULL);
    mvadd_wch(y, x, &cell);
}

void terminal_show(const struct canvas *canvas)
{
    const struct glyph *glyph = canvas->glyphs;
    erase();
    for (int32_t y = 0; y < canvas->height; y++)
        for (int32_t x = 0; x < canvas->width; x++)
            put_glyph(x, y, glyph++);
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

/* OSC 52, whose text is in base 64. */
void terminal_send_clipboard(const char *text, size_t size)
{
    struct arena arena = {0};
    printf("\033]52;c;%s\a", base64_encode(&arena, text, size));
    fflush(stdout);
    arena_release(&arena);
}

static void follow_size(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col)
        resize_term(size.ws_row, size.ws_col);
    terminal_force_redraw();
}

/* A terminal that is gone is always ready to be read, and never has anything. */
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
    follow_size();
    return (struct input){.kind = INPUT_RESIZE};
}

bool terminal_wait(fd_set *others, int highest)
{
    const int keys = fileno(terminal.keys);
    FD_SET(keys, others);
    signals_wait(others, MAX(highest, keys));
    return !(FD_ISSET(keys, others) && has_hung_up() && !signals_take(SIGNAL_INTERRUPT));
}

bool terminal_is_interrupted(void)
{
    return signals_take(SIGNAL_END) || signals_take(SIGNAL_INTERRUPT);
}
