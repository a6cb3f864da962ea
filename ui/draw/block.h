/* One filled block of a flame graph or a timeline. Without colours, a block is in reverse video and in
 * brackets, so that it also has two ends in a text file. */
#pragma once

#include "ui/draw/canvas.h"

enum { MIN_NAME_CELLS = 3 }; /* after a block's left edge; a shorter name would say nothing */

/* How a block is filled, and what is written on it as far as there is room. */
struct block_look {
    const char *kind; /* stands before the name; may be NULL */
    const char *name;
    const char *figure; /* stands after the name; may be NULL */
    uint16_t fill;      /* a FILL_ colour; one from change_fill() also puts a sign before the text */
    bool is_unfinished; /* the block ends in an arrowhead */
};

enum block_emphasis { BLOCK_NORMAL, BLOCK_SELECTED, BLOCK_MATCHED, BLOCK_UNMATCHED };

/* A fill whose hue follows from `family`, and whose tone from `name`. */
uint16_t name_fill(const char *family, const char *name);

/* One of name_fill()'s fills, unlike those of the rows above and below. */
uint16_t row_fill(uint32_t row);

/* The fill for a change that is given as a signed share of the whole; FILL_MUTED for 0. */
uint16_t change_fill(double change);

/* Fills the first row of `box`. `row` is the block's depth in its graph. */
void draw_block(struct area box, uint32_t row, struct block_look look, enum block_emphasis emphasis);

/* Draws which change each shade or sign stands for, in hundredths of the whole. Returns the x after the
 * legend, where the caller names that unit. */
int32_t draw_change_legend(struct area line);
