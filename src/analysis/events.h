/* The changes that began at one order, taken together. */
#ifndef BENCHTOP_EVENTS_H
#define BENCHTOP_EVENTS_H

#include "src/analysis/changes.h"

struct event {
    const struct machine *machine;
    size_t stop;
    size_t good, bad; /* the stops to bisect between: where all its steps, or else all its drifts, can lie */
    size_t rank;      /* from 1: regressions first, and the more and larger, the earlier */
    const struct change **changes; /* worst first */
    size_t count, verdicts[VERDICT_COUNT];
    double weight;
};

struct events {
    struct event *items;
    size_t count, capacity;
};

/* By rank. Reorders the `changes`, which the events then share. */
struct events events_of(struct arena *arena, const struct machine *machine, const struct change **changes,
                        size_t count);

#endif
