/* The canvas: a rectangle of styled characters, on which both screens and printed reports are drawn. */
#pragma once

#include "ui/draw/palette.h"
#include "ui/draw/visible.h"

struct glyph {
    int32_t codes[3]; /* a character and its combining marks; all 0 for a blank */
    uint16_t style;
    bool is_covered; /* by the wide character to its left */
};

struct canvas {
    struct arena *arena; /* holds the glyphs, and temporary memory for drawing */
    struct glyph *glyphs;
    int32_t width, height;
    enum colour_depth depth; /* of where it will be shown, for drawings that need signs without colour */
};

/* A part of a canvas, with its own origin. An area may reach past the canvas, as a scrolled page does.
 * Whatever is drawn outside its width, or outside the canvas's rows `top` to before `bottom`, is dropped. */
struct area {
    struct canvas *canvas;
    int32_t x, y, width, height;
    int32_t top, bottom;
};

struct area canvas_new(struct arena *arena, int32_t width, int32_t height); /* blank, with NO_COLOURS */

/* A rectangle with its origin at the area's `x`, `y`. Its width is cut to fit, but its height is not. */
struct area area_part(struct area area, int32_t x, int32_t y, int32_t width, int32_t height);

/* An area that covers the same rows of the canvas, but shows what is drawn from row `first` on. */
struct area area_scrolled(struct area area, int32_t first);

bool area_shows_row(struct area area, int32_t y);

/* Draws any text, even untrusted, and returns the x after it. Overlong text ends in an ellipsis. */
int32_t draw_text(struct area area, int32_t x, int32_t y, uint16_t style, const char *text);
int32_t draw_measured_text(struct area area, int32_t x, int32_t y, uint16_t style, struct measured_text text);

/* Draws so that the text ends before `end`. Returns the x where it starts. A text that is too wide starts at
 * 0. */
int32_t draw_text_before(struct area area, int32_t end, int32_t y, uint16_t style, const char *text);

/* Draws the text, broken at spaces and cut short after `max_rows` rows. Returns the number of rows used. */
int32_t draw_wrapped(struct area area, int32_t y, int32_t max_rows, uint16_t style, const char *text);

/* Repeats a one-cell sign from `x` to before `end`. */
void draw_repeated(struct area area, int32_t x, int32_t end, int32_t y, uint16_t style, const char *sign);

void draw_heading(struct area area, int32_t y, const char *title); /* "── title ─────" across the area */

/* Sets the style of the cells from `x` to before `end`. */
void area_restyle(struct area area, int32_t x, int32_t end, int32_t y, uint16_t style);

int32_t text_width(struct arena *arena, const char *text); /* the cells that draw_text() needs */

struct styled_text {
    const char *text;
    uint16_t style;
};

struct styled_line VEC_OF(struct styled_text); /* its items are called its parts */
struct styled_lines VEC_OF(struct styled_line);

PRINTF_LIKE(4, 5)
void styled_line_add(struct arena *arena, struct styled_line *line, uint16_t style, const char *format, ...);

/* Draws the parts two spaces apart, wrapping whole parts, cut short at `max_rows`. Returns the rows used. */
int32_t draw_styled_line(struct area area, int32_t y, int32_t max_rows, const struct styled_line *line);
