/* The changes that began at one order, taken together. */
#pragma once

#include "src/analysis/changes.h"

struct event {
    const struct machine *machine;
    size_t stop;
    size_t good, bad; /* the stops to bisect between: where all its steps, or else all its drifts, can lie */
    size_t rank;      /* from 1: regressions that last first, and the more and larger, the earlier */
    const struct change **changes; /* worst first */
    size_t count, verdicts[VERDICT_COUNT];
    double weight;
    size_t recovered, recovery;    /* how many of its changes have, and the stop at which the last did */
    size_t reach_first, reach_end; /* the stops whose notes are its own */
    const struct note *note;       /* may be NULL */
};

/* As notes_find(), wherever in its reach the note was made. */
const struct note *event_note(const struct event *event, const char *test, const struct metric *metric);

/* All that got worse in it has been made good since. */
bool event_has_recovered(const struct event *event);

struct events VEC_OF(struct event);

/* By rank. Reorders the `changes`, which the events then share. */
struct events events_of(struct arena *arena, const struct machine *machine, const struct change **changes,
                        size_t count);
