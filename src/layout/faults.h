/* What a layout costs. A run faults on a page when it first calls a function there. Its curve is the
 * number of pages so far after each call of its trace, and its area is the sum of that curve. */
#pragma once

#include "src/layout/layout.h"

enum { CURVE_POINTS = 256 };

/* Over the test traces. Functions that the binary lacks count for nothing. */
struct faults {
    uint64_t area;              /* each trace times its weight; saturates */
    uint64_t llvm_area;         /* as llvm-profdata counts: without weights, and skipping missing functions */
    double pages;               /* that a run touches: the weighted mean */
    double curve[CURVE_POINTS]; /* the same after each equal part of a run's calls; ends in `pages` */
};

struct faults faults_of(const struct layout *layout, const struct program *program);

/* What no layout can beat: each trace with its own functions packed in order of call. */
struct faults least_faults(const struct program *program);

/* By page, the call of the trace, from 1, that first touches it; 0 if none does. */
uint32_t *first_touches(struct arena *arena, const struct layout *layout, const struct program *program,
                        const struct temporal_trace *trace);
