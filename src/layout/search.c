#include <stdlib.h>
#include <math.h>
#include "src/base/parallel.h"
#include "src/layout/moves.h"
extern float POWER; extern uint32_t MOST_EXCHANGED;
static double env(const char *n, double d){const char*v=getenv(n);return v?atof(v):d;}
enum { PLAYERS = 2, COMPANIONS = 16 };
static uint32_t P_COMP, P_NEAR, P_LEAP, NEAR, REACH, LEAPS, STRIPE, BURST;

struct search {
    struct board board;
    struct player players[PLAYERS];
    uint32_t *companions;
    uint32_t epoch, sweeps;
    float temperature;
    bool is_even;
};

static uint64_t draw(uint64_t *state)
{
    uint64_t word = *state += 0x9e3779b97f4a7c15U;
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9U;
    word = (word ^ word >> 27) * 0x94d049bb133111ebU;
    return word ^ word >> 31;
}

static uint32_t below(uint64_t random, uint32_t limit) { return (uint32_t)((random >> 32) * limit >> 32); }

static uint32_t *find_companions(struct arena *arena, const struct evidence *evidence)
{
    uint32_t *companions = NEW(arena, uint32_t, evidence->count * COMPANIONS), *seen = NEW(arena, uint32_t, evidence->count);
    uint64_t state = 0;
    for (const struct temporal_trace *trace = evidence->traces.items; trace < evidence->traces.items + evidence->traces.count; trace++)
        for (size_t i = 0; i < trace->count; i++) {
            const uint32_t function = trace->functions[i], n = seen[function]++;
            const size_t low = i > REACH ? i - REACH : 0, high = LESSER(i + REACH + 1, trace->count);
            for (uint32_t k = 0; k < (n ? 1 + COMPANIONS / (n + 1) : COMPANIONS); k++) {
                const uint64_t r = draw(&state);
                companions[function * COMPANIONS + (n ? r % COMPANIONS : k)] = trace->functions[low + below(r, (uint32_t)(high - low))];
            }
        }
    return companions;
}
static float EXPO[256];
static void play(void *context, size_t index)
{
    struct search *search = context;
    struct player *player = &search->players[index];
    const struct board *board = &search->board;
    uint64_t state = hash_word(search->epoch, index);
    const uint32_t mask = (1U << board->page_shift) - 1;
    for (uint32_t sweep = 0; sweep < search->sweeps; sweep++)
    for (uint32_t f = 0; f < board->count; f++) {
        if (player->starts[f] == OUT_OF_REACH) continue;
        for (uint32_t k = 0; k < BURST; k++) {
            const uint64_t r = draw(&state);
            const float allowance = search->temperature * EXPO[r & 255];
            const uint32_t kind = r >> 8 & 63;
            uint32_t block;
            if (!search->is_even && (r >> 20 & 63) < P_LEAP) { try_leap(player, f, 1 + below(r, LEAPS), r >> 14 & 1, allowance); continue; }
            if (kind < P_COMP) {
                block = player->starts[search->companions[f * COMPANIONS + (r >> 16 & (COMPANIONS - 1))]];
                if (block == OUT_OF_REACH || block >> board->page_shift == player->starts[f] >> board->page_shift) continue;
                block = (block & ~mask) | ((uint32_t)(r >> 32) & mask);
            } else if (kind < P_COMP + P_NEAR) block = player->starts[f] + below(r, 2 * NEAR << board->page_shift) - (NEAR << board->page_shift);
            else block = below(r, board->blocks);
            const uint32_t g = player_function_at(player, block);
            if (g != OUT_OF_REACH) try_exchange(player, f, g, r >> 14 & 1, r >> 15 & 1, allowance);
        }
    }
}

void arrange_by_search(struct arena *arena, const struct evidence *evidence, const struct striving *striving,
                       uint32_t *order)
{
    POWER = (float)env("P", 8); MOST_EXCHANGED = env("MX", 8);
    P_COMP = env("PC", 32); P_NEAR = env("PN", 16); P_LEAP = env("PL", 16); NEAR = env("NEAR", 8); REACH = env("REACH", 8); LEAPS = env("LEAPS", 12); BURST = env("BURST", 16);
    for (int i = 0; i < 256; i++) EXPO[i] = -log((i + .5) / 256);
    if (env("BP", 0)) arrange_by_bisection(arena, evidence, striving, order);
    struct search search = {.board = board_new(arena, evidence, order), .companions = find_companions(arena, evidence)};
    search.is_even = search.board.blocks == search.board.count;
    STRIPE = search.is_even ? 1 : env("STRIPE", 8);
    const uint32_t epochs = env("E", 64);
    search.sweeps = fmax(1, env("TRIES", 4096) / epochs / BURST);
    for (size_t i = 0; i < PLAYERS; i++) search.players[i] = player_new(arena, &search.board);
    for (; search.epoch < epochs; search.epoch++) {
        search.temperature = env("T", .002) * pow(1 - (search.epoch + 1.0) / epochs, env("TP", 1)) + env("T1", 1e-7);
        const uint32_t shift = hash_word(search.epoch, 99) % STRIPE;
        for (size_t i = 0; i < PLAYERS; i++) {
            for (uint32_t page = 0; page < search.board.pages; page++)
                search.players[i].has_page[page] = hash_word(hash_word(7, search.epoch), (page + shift) / STRIPE) % PLAYERS == i;
            player_sit_down(&search.players[i]);
        }
        in_parallel(PLAYERS, play, &search);
    }
    board_order(&search.board, order);
}
