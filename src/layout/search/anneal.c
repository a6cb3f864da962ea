#include "src/layout/search/anneal.h"

#include <math.h>

#include "src/base/parallel.h"
#include "src/layout/search/moves.h"
#include "src/layout/search/neighbours.h"
#include "src/layout/search/packing.h"
#include "src/layout/search/smooth_cost.h"

enum {
    PLAYERS = 2,
    BURST = 16, /* tries for one function in a row, while its rows are in the cache */
    NEAR_PAGES = 8,
    FURTHEST_LEAP = 12, /* functions */
    LUCKS = 256,
    MANY_PAGES = 64,  /* fewer need fewer tries */
    MAX_TRACES = 512, /* time and memory grow with them, and the layout hardly improves */
};

/* After each epoch the temperature falls, and the pages are dealt anew. */
struct phase {
    bool is_blurred;
    uint32_t epochs, sweeps; /* a sweep is a burst for each function */
    uint32_t stripe;         /* pages that are dealt together, as a move must stay on a player's own */
    double heat;             /* at the start, in the board's unit of cost */
};

/* By effort: where all functions have one size, and where they have their own. */
static const struct phase even_plans[][2] = {
    [EFFORT_NORMAL] = {{true, 32, 1, 1, 0.001}, {false, 2, 1, 1, 0.0001}},
    [EFFORT_HIGH] = {{true, 128, 8, 1, 0.002}, {false, 32, 2, 1, 0.0004}},
};
static const struct phase sized_plans[][2] = {
    [EFFORT_NORMAL] = {{false, 32, 1, 8, 0.0003}},
    [EFFORT_HIGH] = {{false, 128, 6, 16, 0.001}},
};

struct search {
    struct board board;
    struct blur blur;
    struct player players[PLAYERS];
    const struct companions *companions;
    bool is_even;
    struct phase phase;
    uint64_t epoch;          /* of all phases; it seeds what is random */
    float allowances[LUCKS]; /* quantiles of an exponential distribution, whose mean is the temperature */
};

/* The bits of one random word, put to several uses. */
struct dice {
    uint32_t spot;
    uint8_t luck, aim, companion, manner;
};

static struct dice roll(uint64_t *state)
{
    const uint64_t word = hash_word(0, ++*state);
    return (struct dice){(uint32_t)(word >> 32), (uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                         (uint8_t)(word >> 24)};
}

static uint32_t below(uint32_t limit, struct dice dice)
{
    return (uint32_t)((uint64_t)dice.spot * limit >> 32);
}

/* A block to trade places with: half of the time on a companion's page, else near by or anywhere. */
static uint32_t aim(const struct search *search, const struct player *player, uint32_t function,
                    struct dice dice)
{
    const struct board *board = &search->board;
    const uint32_t page_size = 1U << board->page_shift, own = board->starts[function];
    if (dice.aim % 4 == 0)
        return below(board->blocks, dice);
    if (dice.aim % 4 == 1)
        return own - NEAR_PAGES * page_size + below(2 * NEAR_PAGES * page_size, dice);
    const uint32_t companion = search->companions[function].functions[dice.companion % COMPANIONS];
    if (!player->may_move[companion] || (board->starts[companion] ^ own) < page_size)
        return OUT_OF_REACH;
    return board->starts[companion] / page_size * page_size + below(page_size, dice);
}

static void try_once(const struct search *search, struct player *player, uint32_t function, struct dice dice)
{
    const float allowance = search->allowances[dice.luck];
    if (!search->is_even && dice.manner / 4 % 4 == 0) {
        try_leap(player, function, 1 + below(FURTHEST_LEAP, dice), dice.manner & 1, allowance);
        return;
    }
    const uint32_t other = player_function_at(player, aim(search, player, function, dice));
    if (other != OUT_OF_REACH && search->phase.is_blurred)
        blur_try_swap(&search->blur, function, other, allowance);
    else if (other != OUT_OF_REACH)
        try_exchange(player, function, other, dice.manner & 1, dice.manner & 2, allowance);
}

static void play(void *context, size_t index)
{
    struct search *search = context;
    struct player *player = &search->players[index];
    uint64_t state = hash_word(search->epoch, (uint64_t)index << 32);
    if (!search->phase.is_blurred)
        player_appraise(player);
    for (uint32_t history_scan = 0; history_scan < search->phase.sweeps; history_scan++)
        for (uint32_t function = 0; function < search->board.count; function++)
            for (uint32_t i = 0; i < BURST && player->may_move[function]; i++)
                try_once(search, player, function, roll(&state));
}

/* Of each two stripes, each player gets one. A board of a few stripes goes to the first whole. */
static void deal(struct search *search, uint32_t stripe)
{
    const uint64_t seed = hash_word(search->epoch, 0);
    for (uint32_t page = 0; page < search->board.pages; page++) {
        const uint64_t number = (page + seed % ((uint64_t)PLAYERS * stripe)) / stripe;
        const size_t owner =
            search->board.pages / stripe < 4 ? 0 : (hash_word(seed, number / PLAYERS) + number) % PLAYERS;
        for (size_t i = 0; i < PLAYERS; i++)
            search->players[i].has_page[page] = i == owner;
    }
    for (size_t i = 0; i < PLAYERS; i++)
        player_sit_down(&search->players[i]);
}

static double total_cost(struct search *search)
{
    deal(search, search->board.pages);
    return player_appraise(search->players);
}

/* Even at 0, a move that changes nothing is made. */
static void set_temperature(struct search *search, double temperature)
{
    for (size_t i = 0; i < LUCKS; i++)
        search->allowances[i] = (float)(temperature * -log(((double)i + 0.5) / LUCKS)) + 1e-7F;
}

/* In tries of the blurred kind. */
static double work_of(struct phase phase)
{
    return (double)phase.epochs * phase.sweeps * (phase.is_blurred ? 1 : 6);
}

static void anneal(struct search *search, const struct phase plan[2],
                   const struct search_options *search_options)
{
    const double total = work_of(plan[0]) + work_of(plan[1]);
    double done = 0;
    for (const struct phase *phase = plan; phase < plan + 2; phase++) {
        search->phase = *phase;
        search->phase.sweeps =
            (phase->sweeps * MIN(search->board.pages, MANY_PAGES) + MANY_PAGES - 1) / MANY_PAGES;
        for (uint32_t left = phase->epochs; left-- > 0; search->epoch++) {
            set_temperature(search, phase->heat * left / phase->epochs);
            deal(search, phase->stripe);
            in_parallel(PLAYERS, play, search);
            report_search_progress(search_options, (done += work_of(*phase) / phase->epochs) / total);
        }
    }
}

/* Takes traces at even steps along their summed weights. Each then weighs the steps that fell on it. */
static struct trace_range sample_of(struct arena *arena, struct trace_range traces)
{
    if (traces.count <= MAX_TRACES)
        return traces;
    struct temporal_trace *sample = NEW(arena, struct temporal_trace, traces.count);
    const double total = traces_weight(traces);
    double sum = 0;
    size_t count = 0;
    for (size_t t = 0, taken = 0; total > 0 && t < traces.count; t++) {
        const size_t steps = (size_t)lround((sum += (double)traces.items[t].weight) / total * MAX_TRACES);
        sample[count] = traces.items[t];
        sample[count].weight = steps - taken;
        count += steps > taken;
        taken = steps;
    }
    return (struct trace_range){sample, count};
}

static void keep_if_better(struct search *search, double *least, uint32_t *order)
{
    const double cost = total_cost(search);
    if (cost < *least)
        board_order(&search->board, order);
    *least = fmin(*least, cost);
}

/* Annealing may end a little above a start that was the best already. Then the start stands. */
static void search_from(struct arena *arena, const struct evidence *evidence,
                        const struct search_options *search_options, uint32_t *order)
{
    struct evidence sample = *evidence;
    sample.traces = sample_of(arena, evidence->traces);
    struct search search = {.board = board_new(arena, &sample, order),
                            .companions = companions_of(arena, evidence),
                            .is_even = true};
    if (search.board.pages < 2)
        return;
    for (size_t i = 0; i < search.board.count; i++)
        search.is_even &= search.board.sizes[i] == 1;
    for (size_t i = 0; i < PLAYERS; i++)
        search.players[i] = player_new(arena, &search.board);
    double least = total_cost(&search);
    if (search.is_even && search.board.page_shift <= PACKING_SHIFT_LIMIT) {
        board_arrange(&search.board, packed_order(arena, &search.board));
        keep_if_better(&search, &least, order);
        board_arrange(&search.board, order);
    }
    if (search.is_even)
        search.blur = blur_new(arena, &search.board);
    anneal(&search, (search.is_even ? even_plans : sized_plans)[search_options->effort], search_options);
    keep_if_better(&search, &least, order);
}

void anneal_order(const struct evidence *evidence, const struct search_options *search_options,
                  uint32_t *order)
{
    struct arena brief = {0};
    search_from(&brief, evidence, search_options, order);
    arena_release(&brief);
}
