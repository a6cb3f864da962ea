/* The verdict on values that were measured in shuffled pairs: a sequential sign test. */
#pragma once

#include "src/analysis/rules/rule.h"

enum { MAX_PAIRS = 200 };

struct paired_judgement {
    enum verdict verdict; /* VERDICT_UNSURE until settled */
    size_t pairs;         /* how many the verdict rests on */
    double change;        /* the median of new / old - 1 over the pairs; NAN without one */
    double low, high;     /* the 95% interval of `change`; NAN with too few pairs */
};

struct paired_values {
    const struct metric *metric;
    const double *old, *new; /* one of each for every pair, in the order taken */
    size_t count;
};

/* Judges the shortest run of first pairs that settles the row, or else all pairs. `threshold` is a fraction,
 * and `tested_rows` is how many rows share the chance of a false alarm. */
struct paired_judgement judge_paired_values(const struct paired_values *values, double threshold,
                                            size_t tested_rows);
