/* Where the time of a timeline went, or of two side by side. */
#pragma once

#include <stdbool.h>

#include "src/model/profile/timeline.h"

/* Of the spans that share a name, or a name and a detail; in nanoseconds, added up over the threads. */
struct span_sums {
    size_t count;
    size_t unfinished; /* spans that no other figure here includes */
    double self;
    double total; /* during which any of them was open, so that none counts twice for lying in another */
};

struct span_time {
    struct span_label label;
    bool is_by_detail;
    struct span_sums earlier, later; /* a timeline on its own is the later */
    double share;                    /* the later total, of the time that the threads were busy */
};

struct span_times VEC_OF(struct span_time);

/* One for each name and one for each label: the largest total first, or the largest change in it. `earlier`
 * may be NULL. Unfinished spans alone make no item. The labels are borrowed. */
struct span_times span_times_of(struct arena *arena, const struct timeline_trace *earlier,
                                const struct timeline_trace *later);

/* As the timeline spells it, if only the letter case differs; NULL if it has no such spans. */
const char *span_name_like(const struct span_times *times, const char *wanted);

/* In nanoseconds, added up over the threads. */
double timeline_busy(const struct timeline_trace *timeline);
