/* Blocks in rows, each under the one that holds it, seen through a window: stacks, or spans over time. */
#pragma once

#include "ui/draw/canvas.h"

struct block {
    uint64_t start, end;
    uint32_t row;
    uint32_t label;     /* counts from 0; blocks that share one have the same names */
    const void *item;   /* what it stands for */
    bool is_unfinished; /* its true end is unknown: its last cell is an arrowhead, and it is in no share */
};

/* What is written on a block, as far as there is room. */
struct look {
    const char *kind; /* stands before the name; may be NULL */
    const char *name;
    const char *sign, *figure; /* one cell before all that, and a remark after it; either may be NULL */
    uint8_t style;
};

struct flame_row {
    const struct block **items;
    size_t count;
};

struct flame {
    VEC(struct block) blocks; /* by start, the outer before the inner; none overlap in a row */
    uint64_t extent;          /* that they lie in, from 0 */

    struct flame_row *rows;
    uint32_t row_count, label_count;
    uint64_t low, high; /* the window; never empty */
    uint32_t first_row;
    const struct block *cursor;
};

/* For a flame that has its extent and at least one block: finds the rows, and shows all of it. */
void flame_arrange(struct arena *arena, struct flame *flame);

/* The block of a row that has the most in common with a stretch; NULL if none touches it. */
const struct block *flame_block_over(const struct flame *flame, uint32_t row, uint64_t start, uint64_t end);

/* The next block of the cursor's row, in a step of 1 or -1; NULL at its end. */
const struct block *flame_block_beside(const struct flame *flame, int32_t step);

/* Gives the window that width and centre, as nearly as the extent allows. */
void flame_frame(struct flame *flame, uint64_t centre, uint64_t width);

/* Puts the cursor on a block, and moves the window if that is out of sight. NULL does nothing. */
void flame_select(struct flame *flame, const struct block *block);

/* Scrolls to the cursor's row. The work depends on the area, not on the number of blocks. */
void draw_flame(struct area area, struct flame *flame,
                struct look (*look_of)(void *context, struct arena *arena, const struct block *block),
                void *context);
