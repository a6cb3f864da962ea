#include "src/layout/board.h"

#include <math.h>
#include <stdlib.h>

/* Has the loader choose the widest instructions that the processor has. */
#if defined __x86_64__ && defined __GLIBC__
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

float POWER = 8;
enum { ONE_BITS = 0x3f800000 };

/* The bits of a float are nearly its logarithm, so dividing them takes a root, to within 6%. */
#define ROOTS(sums) ((float_lanes)(__builtin_convertvector(__builtin_convertvector((lanes)__builtin_convertvector(sums, float_lanes), float_lanes) * inverse, lanes) + bias))
#define PRE const float inverse = 1 / POWER; const int32_t bias = (int32_t)(ONE_BITS * (1 - inverse));

#define TOTAL(v) ((((v)[0] + (v)[4]) + ((v)[2] + (v)[6])) + (((v)[1] + (v)[5]) + ((v)[3] + (v)[7])))

VECTORISED float board_cost(const struct board *board, const lanes *sums)
{
    PRE
    float_lanes cost = {0};
    for (size_t i = 0; i < board->width; i++)
        cost += ROOTS(sums[i]) * board->weights[i];
    return TOTAL(cost);
}

VECTORISED float board_swap_cost(const struct board *board, uint32_t page_a, uint32_t a, uint32_t page_b, uint32_t b)
{
    PRE
    const lanes *sums_a = board_sums(board, page_a), *sums_b = board_sums(board, page_b);
    const lanes *powers_a = board_powers(board, a), *powers_b = board_powers(board, b);
    float_lanes cost = {0};
    for (size_t i = 0; i < board->width; i++) {
        const lanes change = powers_b[i] - powers_a[i];
        cost += (ROOTS(sums_a[i] + change) + ROOTS(sums_b[i] - change)) * board->weights[i];
    }
    return TOTAL(cost);
}

VECTORISED void board_add(const struct board *board, lanes *result, const lanes *sums, uint32_t function, int32_t sign)
{
    const lanes *powers = board_powers(board, function);
    for (size_t i = 0, width = board->width; i < width; i++)
        result[i] = sums[i] + powers[i] * sign;
}

/* Returns how many of its calls count. */
static size_t stake_trace(const struct board *board, lanes *powers, const struct temporal_trace *trace, size_t t,
                          double full)
{
    size_t calls = 0, left = 0;
    for (size_t i = 0; i < trace->count; i++)
        calls += board->sizes[trace->functions[i]] > 0;
    for (size_t i = trace->count; i-- > 0;) {
        if (!board->sizes[trace->functions[i]])
            continue;
        const double stake = (double)++left / (double)calls;
        powers[trace->functions[i] * board->width + t / LANES][t % LANES] = (int32_t)fmax(1, full * pow(stake, POWER));
    }
    return calls;
}

static void stake(struct arena *arena, struct board *board, struct trace_range traces)
{
    const size_t most_on_a_page = LESSER(board->count, (size_t)1 << board->page_shift);
    const double full = (double)(INT32_MAX / (most_on_a_page + 1));
    lanes *powers = NEW(arena, lanes, board->count * board->width);
    float_lanes *weights = NEW(arena, float_lanes, board->width);
    double *shares = NEW(arena, double, traces.count), total = 0;
    for (size_t t = 0; t < traces.count; t++)
        total += shares[t] = (double)traces.items[t].weight * (double)stake_trace(board, powers, &traces.items[t], t, full);
    for (size_t t = 0; total > 0 && t < traces.count; t++)
        weights[t / LANES][t % LANES] = (float)(shares[t] / total / pow(full, 1 / POWER));
    board->powers = powers;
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

struct board board_new(struct arena *arena, const struct evidence *evidence, const uint32_t *order)
{
    struct board board = {.count = evidence->count, .width = (evidence->traces.count + LANES - 1) / LANES};
    measure(arena, &board, evidence);
    stake(arena, &board, evidence->traces);
    board.owners = NEW(arena, uint32_t, board.blocks);
    board.sums = NEW(arena, lanes, board.pages * board.width);
    for (uint32_t i = 0, block = 0; i < board.count; i++) {
        for (uint32_t part = 0; part < board.sizes[order[i]]; part++, block++) {
            lanes *sums = board_sums(&board, block >> board.page_shift);
            board.owners[block] = order[i];
            if (!part || !(block & ((1U << board.page_shift) - 1)))
                board_add(&board, sums, sums, order[i], 1);
        }
    }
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
