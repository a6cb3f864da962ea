#include "src/layout/moves.h"

#include <string.h>

enum { MOST_MOVED = 24, MOST_TOUCHED = 16 }; /* functions and pages, in one move */
uint32_t MOST_EXCHANGED = 8;

struct move {
    uint32_t functions[MOST_MOVED], starts[MOST_MOVED], count; /* and where they would go */
    uint32_t pages[MOST_TOUCHED], touched;
};

/* Functions that lie side by side, gathered in one direction. */
struct stretch {
    uint32_t start, size;
    bool grows_forwards;
};

struct player player_new(struct arena *arena, const struct board *board)
{
    return (struct player){board, NEW(arena, bool, board->pages), NEW(arena, uint32_t, board->count),
                           NEW(arena, float, board->pages), NEW(arena, lanes, MOST_TOUCHED * board->width)};
}

void player_sit_down(struct player *player)
{
    const struct board *board = player->board;
    memset(player->starts, 0xff, board->count * sizeof *player->starts);
    for (uint32_t page = 0; page < board->pages; page++)
        if (player->has_page[page])
            player->costs[page] = board_cost(board, board_sums(board, page));
    for (uint32_t block = 0; block < board->blocks;) {
        const uint32_t function = board->owners[block], end = block + board->sizes[function];
        uint32_t page = block >> board->page_shift;
        while (page << board->page_shift < end && player->has_page[page])
            page++;
        if (page << board->page_shift >= end)
            player->starts[function] = block;
        block = end;
    }
}

static void place(struct player *player, uint32_t function, uint32_t start)
{
    player->starts[function] = start;
    for (uint32_t i = 0, size = player->board->sizes[function]; i < size; i++)
        player->board->owners[start + i] = function;
}

/* False if the move would touch too many pages. */
static bool try_on_page(struct player *player, struct move *move, uint32_t page, uint32_t function, int32_t sign)
{
    const struct board *board = player->board;
    uint32_t i = 0;
    while (i < move->touched && move->pages[i] != page)
        i++;
    if (i == MOST_TOUCHED)
        return false;
    lanes *trial = player->trials + i * board->width;
    board_add(board, trial, i < move->touched ? trial : board_sums(board, page), function, sign);
    move->pages[i] = page;
    move->touched += i == move->touched;
    return true;
}

/* On the pages that the function spans from `start`, but not from `other`. */
static bool try_on_pages(struct player *player, struct move *move, uint32_t function, uint32_t start, uint32_t other,
                         int32_t sign)
{
    const uint32_t shift = player->board->page_shift, last = player->board->sizes[function] - 1;
    for (uint32_t page = start >> shift; page <= (start + last) >> shift; page++)
        if ((page < other >> shift || page > (other + last) >> shift) && !try_on_page(player, move, page, function, sign))
            return false;
    return true;
}

static void try_move(struct player *player, struct move *move, float allowance)
{
    const struct board *board = player->board;
    float costs[MOST_TOUCHED], change = 0;
    move->touched = 0;
    for (uint32_t i = 0; i < move->count; i++)
        if (!try_on_pages(player, move, move->functions[i], player->starts[move->functions[i]], move->starts[i], -1) ||
            !try_on_pages(player, move, move->functions[i], move->starts[i], player->starts[move->functions[i]], 1))
            return;
    for (uint32_t i = 0; i < move->touched; i++) {
        costs[i] = board_cost(board, player->trials + i * board->width);
        change += costs[i] - player->costs[move->pages[i]];
    }
    if (change >= allowance)
        return;
    for (uint32_t i = 0; i < move->touched; i++) {
        memcpy(board_sums(board, move->pages[i]), player->trials + i * board->width, board->width * sizeof(lanes));
        player->costs[move->pages[i]] = costs[i];
    }
    for (uint32_t i = 0; i < move->count; i++)
        place(player, move->functions[i], move->starts[i]);
}

static bool grow(const struct player *player, struct stretch *stretch)
{
    const uint32_t function =
        player_function_at(player, stretch->grows_forwards ? stretch->start + stretch->size : stretch->start - 1);
    if (function == OUT_OF_REACH)
        return false;
    stretch->start -= stretch->grows_forwards ? 0 : player->board->sizes[function];
    stretch->size += player->board->sizes[function];
    return true;
}

static void send(const struct board *board, struct move *move, struct stretch stretch, uint32_t to)
{
    for (uint32_t at = 0; at < stretch.size; at += board->sizes[move->functions[move->count++]]) {
        move->functions[move->count] = board->owners[stretch.start + at];
        move->starts[move->count] = to + at;
    }
}

/* Most exchanges are of two single functions, and fail. This finds that out in one pass. */
static bool is_hopeless(const struct player *player, uint32_t a, uint32_t b, float allowance)
{
    const struct board *board = player->board;
    const uint32_t shift = board->page_shift, last = board->sizes[a] - 1;
    const uint32_t page_a = player->starts[a] >> shift, page_b = player->starts[b] >> shift;
    if (board->sizes[a] != board->sizes[b] || (player->starts[a] + last) >> shift != page_a ||
        (player->starts[b] + last) >> shift != page_b)
        return false;
    return page_a == page_b ||
           board_swap_cost(board, page_a, a, page_b, b) - player->costs[page_a] - player->costs[page_b] >= allowance;
}

void try_exchange(struct player *player, uint32_t a, uint32_t b, bool a_forwards, bool b_forwards, float allowance)
{
    const struct board *board = player->board;
    if (is_hopeless(player, a, b, allowance))
        return;
    struct stretch one = {player->starts[a], board->sizes[a], a_forwards},
                   other = {player->starts[b], board->sizes[b], b_forwards};
    for (uint32_t count = 2; one.size != other.size; count++)
        if (count == MOST_EXCHANGED || !grow(player, one.size < other.size ? &one : &other))
            return;
    if (one.start < other.start + other.size && other.start < one.start + one.size)
        return;
    struct move move;
    move.count = 0;
    send(board, &move, one, other.start);
    send(board, &move, other, one.start);
    try_move(player, &move, allowance);
}

void try_leap(struct player *player, uint32_t function, uint32_t neighbours, bool forwards, float allowance)
{
    const struct board *board = player->board;
    const struct stretch leaper = {player->starts[function], board->sizes[function], forwards};
    struct stretch passed = {leaper.start + (forwards ? leaper.size : 0), 0, forwards};
    for (uint32_t i = 0; i < LESSER(neighbours, MOST_MOVED - 1) && grow(player, &passed);)
        i++;
    struct move move;
    move.count = 0;
    send(board, &move, leaper, forwards ? leaper.start + passed.size : passed.start);
    send(board, &move, passed, forwards ? leaper.start : passed.start + leaper.size);
    try_move(player, &move, allowance);
}
