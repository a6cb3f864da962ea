/* Sums the time in a timeline's spans by name and by label, alone or compared with another timeline. */
#pragma once

#include "src/model/profile/timeline.h"

/* Sums over the spans that share a name, or a name and a detail. In nanoseconds, over all threads. */
struct span_sums {
    size_t count;
    size_t unfinished; /* spans that no other figure here includes */
    double self;
    double total; /* the time during which any of the spans was open, so that nested spans count once */
};

struct span_time {
    struct span_label label;
    bool is_by_detail;               /* sums one name and detail; if false, all spans of the name */
    struct span_sums earlier, later; /* a timeline on its own is the later side */
    double share;                    /* the later total, as a share of the time that the threads were busy */
};

struct span_times VEC_OF(struct span_time);

/* Returns an item for each name and one for each name and detail, the largest total first, or the largest
 * change in the total. `earlier` may be NULL. Unfinished spans alone make no item. Labels are borrowed. */
struct span_times sum_span_times(struct arena *arena, const struct timeline_trace *earlier,
                                 const struct timeline_trace *later);

/* The name of a span that equals `wanted`, or else differs only in letter case; NULL if there is none. */
const char *find_span_name(const struct span_times *times, const char *wanted);

/* The item for the name whose self time grew most, or else shrank most, by at least 0.1% of the larger sum of
 * self times; NULL if none moved that much. */
const struct span_time *leading_span_name(const struct span_times *times);

double timeline_busy_ns(const struct timeline_trace *timeline); /* in finished spans, summed over threads */
