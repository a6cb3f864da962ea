#include "src/layout/search/packing.h"

#include <math.h>
#include <string.h>

/* Where the pieces of one length start in the old order, the earliest last. */
struct starts VEC_OF(uint32_t);

/* Finds the cheapest cut by dynamic programming. Returns the starts of the pieces for each length. */
static struct starts *cut_into_pieces(struct arena *arena, const struct placement *placement)
{
    const uint32_t page_size = 1U << placement->page_shift;
    double *min_cost = NEW(arena, double, placement->blocks + 1); /* of the functions before each block */
    uint32_t *last_length = NEW(arena, uint32_t, placement->blocks + 1); /* of their last piece */
    for (uint32_t end = 1; end <= placement->blocks; end++) {
        min_cost[end] = INFINITY;
        for (uint32_t length = 1; length <= MIN(end, page_size); length++) {
            const double cost =
                min_cost[end - length] + page_cost(placement, placement->owners + end - length, length);
            if (cost < min_cost[end]) {
                min_cost[end] = cost;
                last_length[end] = length;
            }
        }
    }
    struct starts *pieces = NEW(arena, struct starts, page_size + 1);
    for (uint32_t end = placement->blocks; end > 0; end -= last_length[end])
        *PUSH(arena, &pieces[last_length[end]]) = end - last_length[end];
    return pieces;
}

/* The length of the longest piece that fits in `room`, or else of the shortest piece. */
static uint32_t choose_length(const struct starts *pieces, uint32_t room)
{
    for (uint32_t length = room; length > 0; length--)
        if (pieces[length].count)
            return length;
    while (!pieces[room].count)
        room++;
    return room;
}

/* Two pieces cost no more on one page than on a page each, so only splitting a piece does harm. */
const uint32_t *packed_order(struct arena *arena, const struct placement *placement)
{
    uint32_t *order = NEW(arena, uint32_t, placement->blocks);
    const uint32_t page_size = 1U << placement->page_shift;
    struct starts *pieces = cut_into_pieces(arena, placement);
    for (uint32_t placed = 0; placed < placement->blocks;) {
        const uint32_t room = page_size - placed % page_size, length = choose_length(pieces, room),
                       start = pieces[length].items[--pieces[length].count], taken = MIN(length, room);
        memcpy(order + placed, placement->owners + start, taken * sizeof *order);
        placed += taken;
        if (taken < length)
            *PUSH(arena, &pieces[length - taken]) = start + taken;
    }
    return order;
}
