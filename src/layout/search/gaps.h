/* The cost of an order where page boundaries are not known, and a local search that lowers it.
 *
 * Take the functions that a run has called up to some moment: a prefix of its trace. If boundaries fall at
 * random, the expected pages are the room of those functions, plus each gap between two of them up to the
 * length of a page. Only the gaps depend on the order. They are summed over a sample of prefixes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    PREFIXES = 256,
    UNITS_A_PAGE = 64, /* lengths are in these units, */
    FAR = UINT8_MAX,   /* and saturate here, at four pages */
    MAX_PIECES = 256,  /* in a window */
};

/* By prefix, how far the nearest of its functions is from some place. */
struct distances {
    uint8_t to[PREFIXES];
};

/* A function, or several that stay side by side. */
struct piece {
    const struct distances *front, *back; /* from each end, inwards; FAR for a prefix that has none of it */
    uint32_t id;                          /* the caller's */
    uint8_t length;
    bool is_reversed; /* since it was made */
};

/* The pieces as one, whose distances are written to `ends`. */
struct piece pieces_joined(const struct piece *pieces, size_t count, struct distances ends[2]);

/* Pieces that may be reordered, between others that stay. */
struct window {
    struct piece *pieces;
    size_t count;
    const struct distances *before, *after; /* from each end of the window, outwards */
};

/* As often as `tries`, moves a random series of pieces to its best place, reversed if that is better. */
void window_improve(const struct window *window, size_t tries, uint64_t seed);
