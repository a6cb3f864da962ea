/* Pairs the events that begin and end spans, whatever their sequence in the file. */
#pragma once

#include <stdbool.h>

#include "src/model/profile/timeline.h"

/* An event that begins or ends a span. */
struct span_edge {
    int64_t time;
    const char *at; /* in the file's text */
    /* Equal names must be the same pointer. The name is NULL if the event has none. */
    struct span_label label;
    uint32_t track; /* a thread or an asynchronous id; only edges of one track pair */
    uint32_t process, thread;
    bool is_end;
    const struct span_edge *partner; /* the other edge of the span; NULL if the file lacks it */
};

/* Sorts the edges by track, and gives each its partner. In order of time, an end closes the latest open span
 * of its track, preferring one of its own name and then one of its own process. The file's sequence decides
 * equal times. Of two spans with the same times, the inner one's end comes first in `edges`. */
void pair_span_edges(struct span_edge *edges, size_t count);
