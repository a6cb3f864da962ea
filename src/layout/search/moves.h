/* Changes to a board, judged by their true cost. Players work at the same time, each on pages of its own,
 * so the result does not depend on how threads are scheduled. */
#pragma once

#include "src/layout/search/placement.h"

#define OUT_OF_REACH UINT32_MAX

struct player {
    const struct board *board;
    bool *has_page;
    bool *may_move;    /* by function: all its pages are the player's */
    float *costs;      /* by page */
    uint32_t *tenants; /* room for the functions of a page */
};

struct player player_new(struct arena *arena, const struct board *board);

/* After `has_page` has been set, and while no one plays. */
void player_sit_down(struct player *player);

/* Finds the cost of each of its pages, which the moves need, and returns their sum. */
double player_appraise(struct player *player);

/* The function at a block, which may lie past the end; OUT_OF_REACH unless the player may move it. */
static inline uint32_t player_function_at(const struct player *player, uint32_t block)
{
    const struct board *board = player->board;
    if (block >= board->blocks || !player->has_page[block >> board->page_shift])
        return OUT_OF_REACH;
    return player->may_move[board->owners[block]] ? board->owners[block] : OUT_OF_REACH;
}

/* Each makes its move if that is possible and adds less than `allowance` to the cost. */

/* Two functions change places. If their sizes differ, each takes neighbours along until those agree. */
void try_exchange(struct player *player, uint32_t a, uint32_t b, bool a_forwards, bool b_forwards,
                  float allowance);

/* A function goes to the far side of some of its neighbours, which close the gap. */
void try_leap(struct player *player, uint32_t function, uint32_t neighbours, bool forwards, float allowance);
