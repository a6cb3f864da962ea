#include "src/layout/search/placement.h"

enum { EXTENSION_PERCENT = 12 }; /* of a trace's calls; board.h has the reason */

VECTORISED float board_cost(const struct board *board, const uint32_t *functions, size_t count)
{
    float costs[STAKE_LANES] = {0};
    for (size_t first = 0; first < board->width; first += STAKE_LANES) {
        int16_t largest[STAKE_LANES] = {0};
        for (size_t i = 0; i < count; i++) {
            const int16_t *stakes = board->stakes + functions[i] * board->width + first;
            for (size_t lane = 0; lane < STAKE_LANES; lane++)
                largest[lane] = (int16_t)MAX(largest[lane], stakes[lane]);
        }
        for (size_t lane = 0; lane < STAKE_LANES; lane++)
            costs[lane] += (float)largest[lane] * board->weights[first + lane];
    }
    return TOTAL(costs) + TOTAL(costs + LANES);
}

/* Fills in a column, and returns how many of the trace's calls count. */
static size_t stake_trace(const struct board *board, int16_t *column, const struct temporal_trace *trace)
{
    size_t calls = 0, left = 0;
    for (size_t i = 0; i < trace->count; i++)
        calls += board->sizes[trace->functions[i]] > 0;
    const size_t extra = calls * EXTENSION_PERCENT / 100, whole = calls + extra;
    for (size_t i = trace->count; calls && i-- > 0;)
        if (board->sizes[trace->functions[i]])
            column[trace->functions[i] * board->width] =
                (int16_t)(((++left + extra) * FULL_STAKE + whole - 1) / whole);
    return calls;
}

static void stake(struct arena *arena, struct board *board, struct trace_range traces)
{
    board->width = (traces.count + STAKE_LANES - 1) / STAKE_LANES * STAKE_LANES;
    int16_t *stakes = NEW(arena, int16_t, board->count * board->width);
    float *weights = NEW(arena, float, board->width);
    double total = 0;
    for (size_t t = 0; t < traces.count; t++) {
        weights[t] = (float)traces.items[t].weight * (float)stake_trace(board, stakes + t, &traces.items[t]);
        total += weights[t];
    }
    for (size_t t = 0; total > 0 && t < traces.count; t++)
        weights[t] = (float)(weights[t] / total / FULL_STAKE);
    board->stakes = stakes;
    board->weights = weights;
}

static void measure(struct arena *arena, struct board *board, const struct evidence *evidence)
{
    uint32_t *sizes = NEW(arena, uint32_t, board->count), all_bits = evidence->page_size;
    for (size_t i = 0; i < board->count; i++)
        all_bits |= evidence->sizes[i];
    const int block_shift = __builtin_ctz(all_bits);
    for (size_t i = 0; i < board->count; i++)
        board->blocks += sizes[i] = evidence->sizes[i] >> block_shift;
    board->sizes = sizes;
    board->page_shift = (uint32_t)(__builtin_ctz(evidence->page_size) - block_shift);
    board->pages = board->blocks ? ((board->blocks - 1) >> board->page_shift) + 1 : 0;
}

void board_place(const struct board *board, uint32_t function, uint32_t start)
{
    board->starts[function] = start;
    for (uint32_t block = start, end = start + board->sizes[function]; block < end; block++)
        board->owners[block] = function;
}

void board_arrange(const struct board *board, const uint32_t *order)
{
    for (uint32_t i = 0, start = 0; i < board->count; start += board->sizes[order[i++]])
        board_place(board, order[i], start);
}

struct board board_new(struct arena *arena, const struct evidence *evidence, const uint32_t *order)
{
    struct board board = {.count = evidence->count, .starts = NEW(arena, uint32_t, evidence->count)};
    measure(arena, &board, evidence);
    stake(arena, &board, evidence->traces);
    board.owners = NEW(arena, uint32_t, board.blocks);
    board_arrange(&board, order);
    return board;
}

void board_order(const struct board *board, uint32_t *order)
{
    for (uint32_t block = 0; block < board->blocks; block += board->sizes[board->owners[block]])
        *order++ = board->owners[block];
    for (uint32_t function = 0; function < board->count; function++)
        if (!board->sizes[function])
            *order++ = function;
}
