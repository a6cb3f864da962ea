/* Spans of time, by thread. All times are nanoseconds. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "src/base/arena.h"

#define NANOSECONDS 1e9 /* in a second */

/* What a span is called, and what it worked on: "Source" and a header. */
struct span_label {
    const char *name;
    const char *detail; /* may be NULL */
};

struct span {
    int64_t start, end;
    int64_t self;       /* for how long it was the last to have begun of its thread's open spans */
    uint32_t label;     /* among the timeline's */
    uint32_t depth;     /* greater than that of the spans that hold it; no two overlap at one depth */
    bool is_unfinished; /* the recording stopped first, at `end`: the span is drawn, but counts in no sum */
};

struct thread {
    const char *name;       /* with its process's */
    VEC(struct span) spans; /* by start, the outer before the inner */
    int64_t busy;           /* in any finished span */
};

struct timeline_trace {
    VEC(struct thread) threads; /* each with spans, the busiest first */
    VEC(struct span_label) labels;
    size_t span_count, unfinished_count; /* the first counts only finished spans */
    int64_t duration;                    /* from 0, when the first span starts, to the end of the last */
};

/* For a reader that has given the threads their names, and the spans their labels and their times on any
 * clock: makes the rest true. Of two spans with the same times, the one listed later is the outer. */
void timeline_finish(struct timeline_trace *timeline);
