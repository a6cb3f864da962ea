#include "ui/draw/palette.h"

#define FOREGROUND(number)     \
    {                          \
        number, DEFAULT_COLOUR \
    }

/* The background is not known, so every foreground must read on both black and white. Worse, better and
 * doubtful are the theme's red, cyan and magenta, which differ without red-green vision. */
static const struct {
    struct colour_pair ansi, xterm;
} palette[COLOUR_COUNT] = {
    [STYLE_PLAIN] = {FOREGROUND(DEFAULT_COLOUR), FOREGROUND(DEFAULT_COLOUR)},
    [STYLE_BAD] = {FOREGROUND(1), FOREGROUND(1)},
    [STYLE_GOOD] = {FOREGROUND(6), FOREGROUND(6)},
    [STYLE_ODD] = {FOREGROUND(5), FOREGROUND(5)},
    [STYLE_CURRENT] = {FOREGROUND(4), FOREGROUND(33)},
    [STYLE_PREVIOUS] = {FOREGROUND(3), FOREGROUND(136)},
    [STYLE_BASELINE] = {FOREGROUND(2), FOREGROUND(71)},
    [STYLE_SERIES] = {FOREGROUND(DEFAULT_COLOUR), FOREGROUND(DEFAULT_COLOUR)},
    {FOREGROUND(4), FOREGROUND(99)},
    {FOREGROUND(3), FOREGROUND(208)},
    {FOREGROUND(2), FOREGROUND(29)},
    {FOREGROUND(DEFAULT_COLOUR), FOREGROUND(174)},
    {FOREGROUND(4), FOREGROUND(67)},
};

struct colour_pair palette_colours(uint16_t style, enum colour_depth depth)
{
    const uint16_t colour = depth == NO_COLOURS ? STYLE_PLAIN : style & STYLE_COLOURS;
    return depth == XTERM_COLOURS ? palette[colour].xterm : palette[colour].ansi;
}
