/* The changes that began at one order, taken together. */
#pragma once

#include "src/analysis/changes.h"

struct event {
    const struct machine *machine;
    size_t point;     /* of the machine's history, at which the changes begin */
    size_t good, bad; /* the points to bisect between: they hold all steps, or else all drifts */
    size_t rank;      /* from 1. Lasting regressions come first, and among those the most severe */
    const struct change **changes;         /* worst first */
    size_t count, verdicts[VERDICT_COUNT]; /* how many changes there are, in all and by verdict */
    double severity; /* the summed sizes of the unrecovered changes that have the worst verdict */
    size_t recovered_count, recovery; /* how many changes have recovered, and the point of the last */
    size_t notes_first, notes_end;    /* the points whose notes belong to this event */
    const struct note *note;          /* may be NULL */
};

/* The series' note at any of the event's note points; a test's note beats the event's. NULL if none. */
const struct note *event_note(const struct event *event, const char *test, const struct metric *metric);

/* Whether the event has changes other than gains, and all of those have been undone since. */
bool event_has_recovered(const struct event *event);

struct events VEC_OF(struct event);

/* An event for each point at which changes begin, by rank. Sorts `changes`, and the events point into it. */
struct events group_into_events(struct arena *arena, const struct machine *machine,
                                const struct change **changes, size_t count);
