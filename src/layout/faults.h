/* What a layout costs in page faults. A run faults on a page when it first calls a function there. A run's
 * curve is the number of pages touched after each call of its trace. The area is the sum of the curve. */
#pragma once

#include "src/layout/layout.h"

enum { CURVE_POINTS = 256 };

/* Page faults over the program's test traces. Functions that the binary lacks count for nothing. */
struct faults {
    uint64_t area;              /* the sum of each trace's area times its weight; saturates */
    uint64_t llvm_area;         /* as llvm-profdata counts: unweighted, and only the listed functions */
    double pages;               /* the weighted mean of the pages that a run touches */
    double curve[CURVE_POINTS]; /* that mean after each equal part of a run's calls; ends in `pages` */
};

struct faults count_faults(const struct layout *layout, const struct program *program);

/* The cost that no layout can beat: each trace with its own functions packed in order of call. */
struct faults lower_bound_faults(const struct program *program);

/* For each page, the number from 1 of the trace's call that first touches it; 0 if no call does. */
uint32_t *first_touches(struct arena *arena, const struct layout *layout, const struct program *program,
                        const struct temporal_trace *trace);
