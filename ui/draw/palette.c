#include "ui/draw/palette.h"

#define FOREGROUND(number)     \
    {                          \
        number, DEFAULT_COLOUR \
    }

/* A fill with black or white text, as its number among 8 colours and among 256. Among 256, the text is 16 or
 * 231, which themes leave alone. */
#define BLACK_ON(ansi, xterm) \
    {                         \
        {0, ansi},            \
        {                     \
            16, xterm         \
        }                     \
    }
#define WHITE_ON(ansi, xterm) \
    {                         \
        {7, ansi},            \
        {                     \
            231, xterm        \
        }                     \
    }

/* The background is not known, so every foreground must read on both black and white. Worse, better and
 * doubtful are the theme's red, cyan and magenta, which differ without red-green vision. The fills for names
 * run from amber to green, so that none reads as one of those three. */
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
    [FILL_MUTED] = BLACK_ON(7, 249),
    [FILL_MUTED_DARKER] = BLACK_ON(7, 247),
    [FILL_CURSOR] = WHITE_ON(4, 20),
    [FILL_MATCH] = BLACK_ON(3, 226),
    [FILL_ODD] = WHITE_ON(5, 127),
    [FILL_GREW] = {{7, 1}, {16, 224}},
    {{7, 1}, {16, 217}},
    {{7, 1}, {16, 203}},
    WHITE_ON(1, 160),
    [FILL_SHRANK] = BLACK_ON(6, 195),
    BLACK_ON(6, 123),
    BLACK_ON(6, 44),
    {{0, 6}, {231, 30}},
    [FILL_NAME] = BLACK_ON(3, 214),
    BLACK_ON(2, 215),
    BLACK_ON(3, 172),
    BLACK_ON(2, 220),
    BLACK_ON(3, 221),
    BLACK_ON(2, 178),
    BLACK_ON(3, 222),
    BLACK_ON(2, 179),
    BLACK_ON(3, 180),
    BLACK_ON(2, 185),
    BLACK_ON(3, 186),
    BLACK_ON(2, 142),
    BLACK_ON(3, 149),
    BLACK_ON(2, 150),
    BLACK_ON(3, 107),
};

struct colour_pair palette_colours(uint16_t style, enum colour_depth depth)
{
    const uint16_t colour = depth == NO_COLOURS ? STYLE_PLAIN : style & STYLE_COLOURS;
    return depth == XTERM_COLOURS ? palette[colour].xterm : palette[colour].ansi;
}
