#include "src/layout/search/gaps.h"

#include <string.h>

#include "src/base/intern.h"
#include "src/base/simd.h"

/* Always inlined, so that the caller's instruction set applies. */
#define INLINE static inline __attribute__((always_inline))

INLINE uint8_t min_u8(uint8_t a, uint8_t b)
{
    return a < b ? a : b;
}

INLINE uint8_t add_saturated(uint8_t a, uint8_t b)
{
    return (uint8_t)(min_u8(a, (uint8_t)~b) + b);
}

/* Computes the distances at one side of a piece, from its `own` at that side and those `beyond` its other
 * side. Compilers vectorise the loop only if `result` is a local variable, which may be `beyond` itself. */
INLINE void distances_across(struct distances *result, const struct distances *own, uint8_t length,
                             const struct distances *beyond)
{
    for (size_t i = 0; i < PREFIXES; i++)
        result->to[i] = min_u8(own->to[i], add_saturated(beyond->to[i], length));
}

/* The cost of the gaps across one place. Neither the lengths nor the page size are certain, so a gap is
 * charged for three page sizes: the stated size, three eighths of it, and at a lower rate four times it. */
INLINE int32_t gaps_cost(const struct distances *left, const struct distances *right)
{
    uint16_t sum = 0;
    for (size_t i = 0; i < PREFIXES; i++) {
        const uint8_t gap = add_saturated(left->to[i], right->to[i]);
        sum += (uint8_t)(min_u8(gap, UNITS_PER_PAGE) + min_u8(gap, UNITS_PER_PAGE * 3 / 8) + gap / 2);
    }
    return sum;
}

static struct piece reversed(struct piece piece)
{
    return (struct piece){piece.back, piece.front, piece.id, piece.length, !piece.is_reversed};
}

/* Computes the distances from the front, or the back, of a row of pieces to the functions within the row. */
VECTORISED static void distances_inwards(struct distances *restrict result, const struct piece *pieces,
                                         size_t count, bool from_back)
{
    memset(result, MAX_DISTANCE, sizeof *result);
    uint8_t depth = 0;
    for (size_t p = 0; p < count && depth < MAX_DISTANCE; p++) {
        const struct piece piece = from_back ? reversed(pieces[count - 1 - p]) : pieces[p];
        for (size_t i = 0; i < PREFIXES; i++)
            result->to[i] = min_u8(result->to[i], add_saturated(piece.front->to[i], depth));
        depth = add_saturated(depth, piece.length);
    }
}

struct piece join_pieces(const struct piece *pieces, size_t count, struct distances ends[2])
{
    struct piece joined = {.front = &ends[0], .back = &ends[1]};
    distances_inwards(&ends[0], pieces, count, false);
    distances_inwards(&ends[1], pieces, count, true);
    for (size_t i = 0; i < count; i++)
        joined.length = add_saturated(joined.length, pieces[i].length);
    return joined;
}

struct position {
    size_t index; /* of the piece that follows the position */
    bool is_reversed;
};

/* The cost of the gaps at both ends of a piece that lies between `left` and `right`. */
INLINE int32_t cost_with_piece(const struct distances *left, struct piece piece,
                               const struct distances *right)
{
    struct distances back;
    distances_across(&back, piece.back, piece.length, left);
    return gaps_cost(left, piece.front) + gaps_cost(&back, right);
}

/* The cheapest position for a piece that is not in the window. In a tie, `old_index` and not reversed. */
VECTORISED static struct position best_position(const struct window *window, struct piece piece,
                                                size_t old_index)
{
    struct distances rights[MAX_PIECES], left = *window->before, right = *window->after;
    rights[window->count] = right;
    for (size_t i = window->count; i-- > 0;) {
        distances_across(&right, window->pieces[i].front, window->pieces[i].length, &right);
        rights[i] = right;
    }
    const int directions = memcmp(piece.front, piece.back, sizeof *piece.front) ? 2 : 1;
    struct position best = {0};
    int32_t best_cost = INT32_MAX;
    for (size_t i = 0; i <= window->count; i++) {
        const int32_t without = gaps_cost(&left, &rights[i]);
        for (int reverse = 0; reverse < directions; reverse++) {
            const int32_t cost =
                cost_with_piece(&left, reverse ? reversed(piece) : piece, &rights[i]) - without;
            if (cost < best_cost || (cost == best_cost && i == old_index && !reverse)) {
                best_cost = cost;
                best = (struct position){i, reverse};
            }
        }
        if (i < window->count)
            distances_across(&left, window->pieces[i].back, window->pieces[i].length, &left);
    }
    return best;
}

static void move_range_to_best(struct window window, size_t first, size_t count)
{
    struct piece moved[MAX_PIECES], *pieces = window.pieces;
    struct distances ends[2];
    window.count -= count;
    memcpy(moved, pieces + first, count * sizeof *pieces);
    memmove(pieces + first, pieces + first + count, (window.count - first) * sizeof *pieces);
    const struct position to = best_position(&window, join_pieces(moved, count, ends), first);
    memmove(pieces + to.index + count, pieces + to.index, (window.count - to.index) * sizeof *pieces);
    for (size_t i = 0; i < count; i++)
        pieces[to.index + i] = to.is_reversed ? reversed(moved[count - 1 - i]) : moved[i];
}

static size_t random_below(uint64_t *state, size_t limit)
{
    return (size_t)((hash_word(0, ++*state) >> 32) * limit >> 32);
}

/* Short ranges are drawn more often. */
void window_improve(const struct window *window, size_t tries, uint64_t seed)
{
    for (size_t i = 0; i < tries; i++) {
        const size_t count = 1 + random_below(&seed, 1 + random_below(&seed, window->count));
        move_range_to_best(*window, random_below(&seed, window->count - count + 1), count);
    }
}
