#include "src/layout/search/packing.h"

#include <math.h>
#include <string.h>

/* By length: where the pieces of that length start in the old order. The earliest is on top. */
typedef VEC(uint32_t) pile;

static pile *cut(struct arena *arena, const struct board *board, uint32_t page_size)
{
    double *least = NEW(arena, double, board->blocks + 1);    /* cost of the functions before this place, */
    uint32_t *last = NEW(arena, uint32_t, board->blocks + 1); /* and the length of their last piece */
    for (uint32_t end = 1; end <= board->blocks; end++) {
        least[end] = INFINITY;
        for (uint32_t length = 1; length <= MIN(end, page_size); length++) {
            const double cost = least[end - length] + board_cost(board, board->owners + end - length, length);
            if (cost < least[end]) {
                least[end] = cost;
                last[end] = length;
            }
        }
    }
    pile *piles = NEW(arena, pile, page_size + 1);
    for (uint32_t end = board->blocks; end > 0; end -= last[end])
        *PUSH(arena, &piles[last[end]]) = end - last[end];
    return piles;
}

/* That of the longest piece that fits, or else of the shortest there is. */
static uint32_t next_length(const pile *piles, uint32_t room)
{
    for (uint32_t length = room; length > 0; length--)
        if (piles[length].count)
            return length;
    while (!piles[room].count)
        room++;
    return room;
}

/* Sharing a page costs two pieces no more than a page each, so only the splitting of one does harm. */
const uint32_t *packed_order(struct arena *arena, const struct board *board)
{
    uint32_t *order = NEW(arena, uint32_t, board->blocks);
    const uint32_t page_size = 1U << board->page_shift;
    pile *piles = cut(arena, board, page_size);
    for (uint32_t placed = 0; placed < board->blocks;) {
        const uint32_t room = page_size - placed % page_size, length = next_length(piles, room),
                       start = piles[length].items[--piles[length].count], taken = MIN(length, room);
        memcpy(order + placed, board->owners + start, taken * sizeof *order);
        placed += taken;
        if (taken < length)
            *PUSH(arena, &piles[length - taken]) = start + taken;
    }
    return order;
}
