/* Private to the Changes tab: what it lists, and how it draws that. */
#pragma once

#include "src/analysis/inbox/inbox.h"
#include "ui/tui/explorer.h"

struct changes_state {
    /* What the user has asked for: */
    const char *only_machine; /* its name; NULL for all */
    struct since since;
    uint32_t states;
    bool shows_folded;
    VEC(uint64_t) marked; /* the event_identity() of the rows that are to be triaged together */
    size_t marked_at; /* the length of the edit log when those were marked; the next edit ends the marks */

    /* From the last refresh: */
    struct inbox_machines machines;
    bool is_searching;                            /* for the recent changes, so that nothing is listed yet */
    size_t counts[EVENT_STATUS_COUNT], new_count; /* of all events, folded or not; of the new open ones */
};

void changes_draw(struct explorer *explorer, struct screen *screen, struct area area);
