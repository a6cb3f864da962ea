/* Flame graphs of call stacks, or of spans over time: rows of blocks, each block under its parent, seen
 * through a window that can be moved and zoomed. */
#pragma once

#include "ui/draw/block.h"

struct flame_block {
    uint64_t start, end;
    uint32_t row;
    uint32_t label;     /* a number from 0; blocks that share it have the same name and kind */
    const void *item;   /* the frame or span that the block stands for */
    bool is_unfinished; /* its true end is unknown: it counts in no share */
};

typedef struct block_look look_function(void *context, struct arena *arena, const struct flame_block *block);

struct flame_row {
    const struct flame_block **items;
    size_t count;
};

struct flame {
    VEC(struct flame_block) blocks; /* by start, the outer before the inner; none overlap in a row */
    uint64_t extent;                /* all blocks lie between 0 and this */

    struct flame_row *rows;          /* this and the members below are set by flame_index_rows() */
    uint32_t row_count, label_count; /* the highest `row` and `label`, plus 1 */
    uint64_t low, high;              /* the window; never empty */
    uint32_t first_row;              /* the top row on the screen */
    const struct flame_block *cursor;

    const bool *is_match; /* by `label`, while a search has matches; otherwise NULL */
};

/* Sorts the blocks into rows, shows them all and selects the first. Needs the extent and a block or more. */
void flame_index_rows(struct arena *arena, struct flame *flame);

/* The block in `row` that overlaps most with the range `start` to `end`; NULL if none touches the range. */
const struct flame_block *flame_overlapping_block(const struct flame *flame, uint32_t row, uint64_t start,
                                                  uint64_t end);

/* The block next to the cursor in its row, for a `step` of 1 or -1; NULL at the end of the row. */
const struct flame_block *flame_adjacent_block(const struct flame *flame, int32_t step);

/* Sets the window's centre and width, as nearly as the extent allows. */
void flame_set_window(struct flame *flame, uint64_t centre, uint64_t width);

/* Puts the cursor on `block`, unless NULL. If it is out of sight, the window moves and widens to show it. */
void flame_select(struct flame *flame, const struct flame_block *block);

/* The block that draw_flame() shows in this cell of an area `width` wide; NULL if there is none. */
const struct flame_block *flame_block_at(const struct flame *flame, int32_t x, int32_t y, int32_t width);

/* Scrolls to the cursor's row and draws the window, asking `look_of` about each block. Without a search, the
 * work grows with the area, not with the number of blocks. */
void draw_flame(struct area area, struct flame *flame, look_function *look_of, void *context);
