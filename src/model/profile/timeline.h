/* Spans of time, by thread. All times are nanoseconds. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "src/base/arena.h"

#define NS_PER_SECOND 1e9

/* What a span is called, and what it worked on: "Source" and a header. */
struct span_label {
    const char *name;
    const char *detail; /* may be NULL */
};

struct span {
    int64_t start, end;
    int64_t self;       /* the time for which it was the latest of its thread's open spans to begin */
    uint32_t label;     /* an index of the timeline's labels */
    uint32_t depth;     /* greater than that of the spans that hold it; no two overlap at one depth */
    bool is_unfinished; /* tracing stopped first, at `end`: the span is drawn, but counts in no sum */
};

struct thread {
    const char *name;       /* includes the name of the process */
    VEC(struct span) spans; /* by start, the outer before the inner */
    int64_t busy;           /* the time that finished spans cover */
};

struct timeline_trace {
    VEC(struct thread) threads; /* each with spans, the busiest first */
    VEC(struct span_label) labels;
    size_t span_count, unfinished_count; /* `span_count` counts only finished spans */
    int64_t duration;                    /* from 0, when the first span starts, to the end of the last */
};

/* Sorts threads and spans, and fills in all other members, once a reader has given the threads their names,
 * and the spans their labels and their times on any clock. Of two spans with the same times, the span listed
 * later is the outer. */
void timeline_finish(struct timeline_trace *timeline);
