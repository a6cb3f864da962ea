#include "src/layout/search/moves.h"

enum { MAX_MOVED = 16, MAX_EXCHANGED = 8, MAX_TOUCHED = 32 }; /* functions, functions and pages */

/* Functions that lie side by side, in blocks. */
struct stretch {
    uint32_t start, size;
    uint32_t to; /* where a move would have it start */
};

/* Together they fill the blocks that they leave. Zeroed, it changes nothing. */
struct move {
    struct stretch stretches[2];
};

struct player player_new(struct arena *arena, const struct board *board)
{
    return (struct player){board, NEW(arena, bool, board->pages), NEW(arena, bool, board->count),
                           NEW(arena, float, board->pages), NEW(arena, uint32_t, board->count)};
}

void player_sit_down(struct player *player)
{
    const struct board *board = player->board;
    for (size_t function = 0; function < board->count; function++) {
        const uint32_t start = board->starts[function], end = start + board->sizes[function];
        uint32_t page = start >> board->page_shift;
        while (page << board->page_shift < end && player->has_page[page])
            page++;
        player->may_move[function] = end > start && page << board->page_shift >= end;
    }
}

/* The block whose content would come to lie at this one. */
static uint32_t origin_of(const struct move *move, uint32_t block)
{
    for (const struct stretch *stretch = move->stretches; stretch < move->stretches + 2; stretch++)
        if (block - stretch->to < stretch->size)
            return block - stretch->to + stretch->start;
    return block;
}

static float cost_after(const struct player *player, const struct move *move, uint32_t page)
{
    const struct board *board = player->board;
    const uint32_t end = MIN((page + 1) << board->page_shift, board->blocks);
    size_t count = 0;
    for (uint32_t block = page << board->page_shift; block < end;) {
        const uint32_t origin = origin_of(move, block), function = board->owners[origin];
        player->tenants[count++] = function;
        block += board->starts[function] + board->sizes[function] - origin;
    }
    return board_cost(board, player->tenants, count);
}

double player_appraise(struct player *player)
{
    double total = 0;
    for (uint32_t page = 0; page < player->board->pages; page++)
        if (player->has_page[page])
            total += player->costs[page] = cost_after(player, &(struct move){0}, page);
    return total;
}

static void carry_out(const struct board *board, const struct move *move)
{
    uint32_t functions[MAX_MOVED], starts[MAX_MOVED], count = 0;
    for (const struct stretch *stretch = move->stretches; stretch < move->stretches + 2; stretch++) {
        for (uint32_t at = 0; at < stretch->size; at += board->sizes[functions[count++]]) {
            functions[count] = board->owners[stretch->start + at];
            starts[count] = stretch->to + at;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        board_place(board, functions[i], starts[i]);
}

/* The stretch that would lie first is given first. */
static void try_move(struct player *player, struct stretch first, struct stretch second, float allowance)
{
    const struct move move = {{first, second}};
    const uint32_t shift = player->board->page_shift;
    uint32_t pages[MAX_TOUCHED], count = 0, page = 0;
    for (const struct stretch *stretch = move.stretches; stretch < move.stretches + 2; stretch++) {
        for (page = MAX(page, stretch->to >> shift); page << shift < stretch->to + stretch->size; page++) {
            if (count == MAX_TOUCHED)
                return;
            pages[count++] = page;
        }
    }
    if (count == 1)
        count = 0; /* within one page, all is free */
    float costs[MAX_TOUCHED], change = 0;
    for (uint32_t i = 0; i < count; i++) {
        costs[i] = cost_after(player, &move, pages[i]);
        change += costs[i] - player->costs[pages[i]];
    }
    if (change >= allowance)
        return;
    for (uint32_t i = 0; i < count; i++)
        player->costs[pages[i]] = costs[i];
    carry_out(player->board, &move);
}

static bool grow(const struct player *player, struct stretch *stretch, bool forwards)
{
    const uint32_t function =
        player_function_at(player, forwards ? stretch->start + stretch->size : stretch->start - 1);
    if (function == OUT_OF_REACH)
        return false;
    stretch->start -= forwards ? 0 : player->board->sizes[function];
    stretch->size += player->board->sizes[function];
    return true;
}

static struct stretch stretch_of(const struct board *board, uint32_t function)
{
    return (struct stretch){.start = board->starts[function], .size = board->sizes[function]};
}

/* The later one goes to where the earlier starts, and the earlier to where the later ends. */
static void try_reversal(struct player *player, struct stretch one, struct stretch other, float allowance)
{
    struct stretch earlier = one.start < other.start ? one : other,
                   later = one.start < other.start ? other : one;
    later.to = earlier.start;
    earlier.to = later.start + later.size - earlier.size;
    if (earlier.start + earlier.size <= later.start)
        try_move(player, later, earlier, allowance);
}

void try_exchange(struct player *player, uint32_t a, uint32_t b, bool a_forwards, bool b_forwards,
                  float allowance)
{
    struct stretch one = stretch_of(player->board, a), other = stretch_of(player->board, b);
    for (uint32_t count = 2; one.size != other.size; count++)
        if (count == MAX_EXCHANGED ||
            !(one.size < other.size ? grow(player, &one, a_forwards) : grow(player, &other, b_forwards)))
            return;
    try_reversal(player, one, other, allowance);
}

void try_leap(struct player *player, uint32_t function, uint32_t neighbours, bool forwards, float allowance)
{
    const struct stretch leaper = stretch_of(player->board, function);
    struct stretch passed = {.start = leaper.start + (forwards ? leaper.size : 0)};
    for (uint32_t i = 0; i < MIN(neighbours, MAX_MOVED - 1) && grow(player, &passed, forwards);)
        i++;
    if (passed.size)
        try_reversal(player, leaper, passed, allowance);
}
