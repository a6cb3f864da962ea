/* What the runs behind a comparison say of one series: its levels on both sides, and its noise. */
#pragma once

#include "src/analysis/rules/rule.h"
#include "src/stats/levels.h"

struct span {
    size_t first, end;
};

/* Copies the values in a span that are not NAN, and counts them. */
double *values_present(struct arena *arena, const double *values, struct span span, size_t *count);

/* The runs that bear on a comparison. */
struct timeline {
    size_t *places, count; /* in the lineup */

    /* Of the places. The history comes first and is in sequence; the reference is in it or follows it. */
    struct span history, reference, current;
};

struct timeline timeline_of(struct arena *arena, const struct column_pair *pair);

/* In the unit of the values. What there are no runs for is NAN. */
struct record {
    double current, reference; /* of each side's own runs */
    double level;              /* of the stable stretch that the reference belongs to */
    double latest;             /* of the one that ends the history */
    size_t current_runs, reference_runs, level_runs;

    size_t lasted;  /* earlier runs since the reference's stretch that lie where current does */
    double nearest; /* to the level, of current's runs */

    double noise;        /* the standard deviation of a run */
    size_t degrees;      /* of freedom, that it rests on */
    double above, below; /* the sums of the squared deviations on each side of the levels */
    bool is_apart;       /* the runs of the two sides have ranges that do not meet */
};

/* How much a wild run counts as noise: as a few deviations, or as the next wildest if that is more. */
enum outliers { OUTLIERS_CAPPED, OUTLIERS_MAY_RECUR };

/* `values` has one for each place, with NAN in gaps. */
struct record record_of(struct arena *scratch, const struct timeline *timeline, const double *values,
                        struct floors floors, enum outliers outliers);
