/* The events that the user has seen, each known by its machine and the point at which it began. */
#pragma once

#include "src/base/intern.h"
#include "src/model/run_set.h"

struct seen_event {
    const char *machine, *point; /* a name, and run_set_label() */
};

/* Zeroed, it is empty. */
struct seen_events {
    VEC(struct seen_event) list; /* without repeats, in the sequence of adding */
    struct interner keys;
};

void seen_events_add_by_name(struct arena *arena, struct seen_events *seen,
                             struct seen_event event); /* copies */
void seen_events_add(struct arena *arena, struct seen_events *seen, struct run_set start);
bool seen_events_have(const struct seen_events *seen, struct run_set start);
