/* The runs that bear on a comparison: the history, the reference's runs and current's. */
#pragma once

#include "src/analysis/rules/rule.h"

struct index_range {
    size_t first, end;
};

struct run_window {
    size_t *run_indexes, count; /* each is an index into a series' centres */
    /* Ranges of `run_indexes`. First is the history, oldest run first; the reference is in it or next. */
    struct index_range history, reference, current;
    bool has_run_between; /* the newest run of the history is neither the reference's nor older than that */
};

struct run_window select_run_window(struct arena *arena, const struct column_pair *pair);

/* The values of consecutive runs, without gaps. */
struct segment {
    double *values;
    size_t count;
};

/* Copies the values in a range that are not NAN. */
struct segment copy_without_gaps(struct arena *arena, const double *values, struct index_range range);

/* The median of the values in a range that are not NAN; NAN if there are none. */
double median_in_range(struct arena *scratch, const double *values, struct index_range range);

/* How far the median of the values lies beyond the value that most of them reach, in the direction `sign`.
 * For two values that is half their distance. Reorders the values. */
double unrepeated_part(struct segment runs, double sign);
