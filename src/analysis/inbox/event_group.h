/* The events that one commit caused on any machines. Users see a group as one event. */
#pragma once

#include "src/analysis/events.h"
#include "src/analysis/inbox/machines.h"

struct machine_event {
    const struct inbox_machine *source;
    const struct event *event;
};

/* A change, and where it was found. */
struct event_change {
    const struct event *event;
    const struct change *change;
    const struct inbox_machine *source;
};

/* In the sequence in which an inbox lists them. */
enum event_status {
    EVENT_OPEN,      /* has a regression that is neither undone nor triaged as done with */
    EVENT_TRIAGED,   /* its regressions are expected, noise or fixed, unless undone */
    EVENT_RECOVERED, /* all its regressions are undone */
    EVENT_IMPROVED,  /* has only gains */
    EVENT_SMALL,     /* is open in one test alone, by a few percent, and is not confirmed */
    EVENT_LIKELY,    /* is open only by `likely` rows of a newest order, and is not confirmed */
    EVENT_RETIRED,   /* matters only on machines that stopped reporting long ago */
    EVENT_STATUS_COUNT
};

struct event_group {
    VEC(struct machine_event) members; /* one for each machine; the first began at the group's own order */
    int64_t time;                      /* the earliest date of that order on any machine, or NO_TIME */

    /* Filled in by inbox_build(): */
    VEC(struct event_change) changes; /* open ones first, and then the worst */
    size_t verdicts[VERDICT_COUNT];   /* counts those changes */
    size_t large_regressions;         /* among them; see is_large_regression() */
    enum event_status status;
    double severity;         /* as for struct event, of all open changes but likely ones */
    const struct note *note; /* what the members' notes say of the first change; may be NULL */
    struct run_set recovery; /* where the last regression was undone; empty unless all are */
    bool is_new;             /* the user has not seen it, or not on all of its machines */
    bool keeps_place;        /* is sorted and listed with the open ones, whatever its status */
    bool began_since;        /* the start of the review */
    bool was_closed_since;   /* it recovered or was triaged since then */
};

struct event_groups VEC_OF(struct event_group);
struct machine_events VEC_OF(struct machine_event);

/* Groups the events that began at the same order. An event of a machine that skipped that order joins too, if
 * it began at the machine's next order, within a week, and most of its tests changed the same way there. */
struct event_groups group_across_machines(struct arena *arena, const struct machine_events *events);

struct run_set event_group_start(const struct event_group *group); /* the first member's point */

/* Appends the key of the event's note on each of its machines. The keys' texts are copies. */
void event_group_add_note_keys(struct arena *arena, struct notes *keys, const struct event_group *group);
