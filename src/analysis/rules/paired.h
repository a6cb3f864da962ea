/* The verdict on values that were measured in shuffled pairs: a sequential sign test. */
#pragma once

#include "src/analysis/rules/rule.h"
#include "src/stats/sign_test.h"

enum { MAX_PAIRS = 200 };

/* A change from 0 has no size, so its figures are NAN. */
struct paired_judgement {
    enum verdict verdict; /* VERDICT_UNSURE until settled */
    size_t pairs;         /* how many the verdict rests on */
    double change;        /* the median of (new - old) / |old| over the pairs; NAN without one */
    double low, high;     /* the 95% interval of `change`, or wider where that alone would suggest another
                           * verdict; both NAN with too few pairs */
    bool rose;            /* the median is above 0 */

    /* The row is unsure, but as the only row it would be regressed at a threshold of 10%, or its median is
     * twice as bad as the old side. */
    bool may_be_large_regression;
};

struct paired_values {
    const struct metric *metric;
    const double *old, *new; /* one of each for every pair, in the order taken */
    size_t count;
};

/* Judges the shortest run of first pairs that settles the row, or else all pairs up to MAX_PAIRS. `threshold`
 * is a fraction, and `tested_rows` is how many rows share the chance of a false alarm. */
struct paired_judgement judge_paired_values(const struct paired_values *values, double threshold,
                                            size_t tested_rows);

/* The fewest pairs with which a row can be called regressed. */
size_t fewest_pairs(size_t tested_rows);

/* Judges failures that come and go, by the numbers of pairs in which only the old or only the new side
 * failed. VERDICT_FAILED if the new side fails more often beyond chance; else VERDICT_UNSURE if it has failed
 * over twice as often; else VERDICT_UNCHANGED. It may be asked after every pair. */
enum verdict judge_failures(size_t only_old, size_t only_new, size_t tested_rows);

/* The judgement of judge_paired_values(), a pair at a time. */
struct paired_test {
    const struct metric *metric;
    double threshold;
    struct sign_test alone, in_table; /* at 5%, and at the row's share of 5% */
    VEC(double) changes;              /* sorted; infinite for a change from 0 */
    double smallest_step;             /* the least magnitude of a change other than 0; NAN without one */
    struct paired_judgement judgement;
};

struct paired_test paired_test_begin(const struct metric *metric, double threshold, size_t tested_rows);

/* Updates `judgement`, which must still be unsure. */
void paired_test_add(struct arena *arena, struct paired_test *test, double old, double new);
