/* What a median hides about a measurement's samples: a warm-up, two modes or phases, outliers. */
#pragma once

#include "src/analysis/spread.h"

struct mode {
    double centre; /* the median of its samples */
    size_t count;
};

struct sample_shape {
    size_t warm_up;        /* how many of the first samples are clearly worse than the rest; often 0 */
    double warm_up_change; /* of their median from that of the rest, as a fraction */

    /* Of the samples after the warm-up: */
    bool has_two_modes;   /* which are mixed in time, and more than a timer's tick apart */
    struct mode modes[2]; /* the lower first */
    size_t first_phase;   /* if one mode follows the other in time: the samples before the second; else 0 */
    double first_phase_change; /* of the first phase's median from that of the second, as a fraction */
    size_t outliers;           /* by is_outlier(); 0 with two modes or phases, as the smaller would count */
    double farthest_change;    /* of the farthest outlier from the median, as a fraction */
};

/* All zero for a stated summary, a failure, or too few samples to tell. */
struct sample_shape sample_shape_of(struct arena *arena, const struct spread *spread);
