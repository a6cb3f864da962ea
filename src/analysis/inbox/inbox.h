/* The events of all machines, sorted for a review: what is open, what is new, and what can be folded away. */
#pragma once

#include "src/analysis/inbox/event_group.h"
#include "src/analysis/inbox/since.h"
#include "src/model/seen_events.h"
#include "src/model/selection.h"

/* What --state can ask for: a bit for each enum note_state, and these. */
enum { STATE_OPEN = STATE_COUNT, STATE_RECOVERED, QUERIED_STATE_COUNT };
const char *queried_state_name(uint32_t state);

struct inbox_query {
    struct selection selection;
    bool with_minor; /* see selected_events() */
    struct since since;
    uint32_t states; /* 1 << state for each wanted one; 0 for all */
};

/* The change's own note, or else its event's; NULL if there is neither. */
const struct note *change_note(const struct event_change *found);

/* Whether the change is in any of the `states`, or those are 0. A change is open if it is no gain, has not
 * recovered, and is new or confirmed. Once it has recovered it is neither of those two. */
bool change_has_state(const struct event_change *found, uint32_t states);

enum { LARGE_CHANGE_PERCENT = 10 };
bool is_large_regression(const struct change *change); /* no gain, and by that much or more */

/* The groups that have a change in the wanted states, with only those changes. They are sorted
 * for review. With a NULL `seen`, none is new. Groups that began before the
 * query's `since` are included, and marked. */
struct event_groups inbox_build(struct arena *arena, const struct inbox_machines *machines,
                                const struct inbox_query *query, const struct seen_events *seen);

void sort_for_review(struct event_groups *groups); /* by status; then new ones first, and then the latest */

/* The group's events, as they are to be recorded once the user has had the chance to see them. A small or
 * likely event is left out, so that it is new if it grows. */
void event_group_add_to_seen(struct arena *arena, const struct event_group *group, struct seen_events *seen);
