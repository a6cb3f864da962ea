/* The cost of an order where page boundaries are not known, and a local search that lowers it.
 *
 * Take the functions that a run has called up to some moment: a prefix of its trace. If boundaries fall at
 * random, the expected pages are the size of those functions, plus each gap between two of them up to the
 * length of a page. Only the gaps depend on the order. They are summed over a sample of prefixes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    PREFIXES = 256,           /* in the sample */
    UNITS_PER_PAGE = 64,      /* lengths and distances are in these units */
    MAX_DISTANCE = UINT8_MAX, /* four pages; sums saturate here */
    MAX_PIECES = 256,         /* in a window */
};

/* For each prefix, how far the nearest of its functions is from some place in the layout. */
struct distances {
    uint8_t to[PREFIXES];
};

/* A function, or several that stay side by side. */
struct piece {
    const struct distances *front, *back; /* from each end inwards; MAX_DISTANCE if a prefix has none here */
    uint32_t id;                          /* for the caller's use */
    uint8_t length;
    bool is_reversed; /* relative to how the piece was made */
};

/* Returns one piece that stands for all of the pieces. Its distances are written to `ends`. */
struct piece join_pieces(const struct piece *pieces, size_t count, struct distances ends[2]);

/* Pieces that may be reordered, between other pieces that stay. */
struct window {
    struct piece *pieces;
    size_t count;
    const struct distances *before, *after; /* from each end of the window, outwards */
};

/* Makes `tries` moves of a random range of pieces to its cheapest place, reversed if that is cheaper. */
void window_improve(const struct window *window, size_t tries, uint64_t seed);
