/* Styles, and the colours behind them. Each colour has one meaning, and is never the only sign of it. */
#pragma once

#include <stdint.h>

enum { SERIES_COLOURS = 6 };
enum { NAME_HUES = 5, NAME_TONES = 3, CHANGE_SHADES = 4 };

/* A style is a uint16_t: one colour, and any of the attributes. */
enum {
    STYLE_PLAIN,
    STYLE_BAD,
    STYLE_GOOD,
    STYLE_ODD,     /* unusual or in doubt: not clearly bad or good */
    STYLE_CURRENT, /* the three roles, for marks and lines; with 16 colours they are too pale for text */
    STYLE_PREVIOUS,
    STYLE_BASELINE,
    STYLE_SERIES, /* the first of SERIES_COLOURS, for the lines of a chart that have no role */

    /* Fills: backgrounds for the blocks of a flame graph, each with a text colour that reads on it. */
    FILL_MUTED =
        STYLE_SERIES + SERIES_COLOURS, /* a block that did not change, or that a search passed over */
    FILL_MUTED_DARKER,                 /* the same in every other row, so that rows do not fuse */
    FILL_CURSOR,
    FILL_MATCH,
    FILL_ODD,
    FILL_GREW, /* the first and palest of CHANGE_SHADES, as is FILL_SHRANK */
    FILL_SHRANK = FILL_GREW + CHANGE_SHADES,
    FILL_NAME = FILL_SHRANK + CHANGE_SHADES, /* the first of NAME_HUES groups of NAME_TONES */
    COLOUR_COUNT = FILL_NAME + NAME_HUES * NAME_TONES,

    STYLE_COLOURS = 0xff, /* the mask for the colours */
    STYLE_BOLD = 1 << 8,
    STYLE_FAINT = 1 << 9,
    STYLE_UNDERLINED = 1 << 10,
    STYLE_REVERSED = 1 << 11,
    STYLE_VERBATIM = 1 << 12, /* a command, which Markdown must leave as it is */
};

enum colour_depth { NO_COLOURS, ANSI_COLOURS, XTERM_COLOURS }; /* none; 8 or 16; 256 */

enum { DEFAULT_COLOUR = -1 }; /* the terminal's own foreground or background */

struct colour_pair {
    int16_t foreground, background; /* xterm's colour numbers, or DEFAULT_COLOUR */
};

struct colour_pair palette_colours(uint16_t style, enum colour_depth depth);
