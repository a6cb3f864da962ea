#include "ui/term/keyboard.h"

#include "src/base/arena.h"

#include <curses.h>
#include <stdlib.h>

enum { ESCAPE = 27, DELETE = 127, ESCAPE_DELAY_MS = 50 };

static const struct named_key {
    int code;
    const char *name;
    const char *sequence; /* what many terminals send for the key, whatever TERM says */
} named_keys[] = {
    {KEY_UP, "Up", "\033[A"},
    {KEY_DOWN, "Down", "\033[B"},
    {KEY_RIGHT, "Right", "\033[C"},
    {KEY_LEFT, "Left", "\033[D"},
    {KEY_HOME, "Home", "\033[1~"},
    {KEY_HOME, "Home", "\033[H"},
    {KEY_END, "End", "\033[4~"},
    {KEY_END, "End", "\033[F"},
    {KEY_DC, "Delete", "\033[3~"},
    {KEY_BTAB, "Shift-Tab", "\033[Z"},
    {KEY_PPAGE, "PgUp", NULL},
    {KEY_NPAGE, "PgDn", NULL},
    {KEY_F(1), "F1", NULL},
    {KEY_ENTER, "Enter", NULL},
    {'\r', "Enter", NULL},
    {'\n', "Enter", NULL},
    {KEY_BACKSPACE, "Backspace", NULL},
    {DELETE, "Backspace", NULL},
    {'\b', "Backspace", NULL},
    {'\t', "Tab", NULL},
    {' ', "Space", NULL},
    {ESCAPE, "Esc", NULL},
};

void keyboard_set_up(void)
{
    cbreak();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    typeahead(-1);
    if (!getenv("ESCDELAY"))
        set_escdelay(ESCAPE_DELAY_MS);
    for (size_t i = 0; i < COUNT_OF(named_keys); i++)
        if (named_keys[i].sequence && !key_defined(named_keys[i].sequence))
            define_key(named_keys[i].sequence, named_keys[i].code);
}

/* After an Esc byte, drops the rest of a sequence that curses does not know. False for a lone Esc. */
static bool skip_escape_sequence(void)
{
    int code = getch();
    if (code != '[' && code != 'O') {
        if (code != ERR)
            ungetch(code);
        return false;
    }
    do
        code = getch();
    while (code >= ' ' && code < '@');
    return true;
}

/* Puts the mouse event's position in `input`. Returns "Up" or "Down" for the wheel, "Click", or else "". */
static const char *read_mouse_event(struct input *input)
{
    MEVENT event;
    if (getmouse(&event) != OK)
        return "";
    input->x = event.x;
    input->y = event.y;
    if (event.bstate & (BUTTON4_PRESSED | BUTTON5_PRESSED))
        return event.bstate & BUTTON4_PRESSED ? "Up" : "Down";
    return event.bstate & BUTTON1_PRESSED ? "Click" : "";
}

/* The key's name; "" if unknown; NULL for text or Ctrl-X. Reads on after Esc, and sets a click's position. */
static const char *name_for_code(int code, struct input *input)
{
    if (code == KEY_MOUSE)
        return read_mouse_event(input);
    if (code == ESCAPE && skip_escape_sequence())
        return "";
    for (size_t i = 0; i < COUNT_OF(named_keys); i++)
        if (named_keys[i].code == code)
            return named_keys[i].name;
    return code > UINT8_MAX ? "" : NULL;
}

struct input keyboard_read(void)
{
    const int code = getch();
    if (code == ERR)
        return (struct input){.kind = INPUT_NONE};
    struct input input = {.kind = INPUT_KEY};
    const char *name = name_for_code(code, &input);
    if (name)
        snprintf(input.key, sizeof input.key, "%s", name);
    else if (code < ' ')
        snprintf(input.key, sizeof input.key, "Ctrl-%c", code + '@');
    else
        input.key[0] = (char)code;
    return input;
}
