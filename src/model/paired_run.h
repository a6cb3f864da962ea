/* Saved pairs. `run` stores a comparison as two runs of the format PAIRS_FORMAT, one for each side. Sample i
 * of a series in one run was measured together with sample i in the other, and the runs' parameters say so.
 */
#pragma once

#include "src/model/run.h"
#include "src/model/run_set.h"

#define PAIRS_PARAMETER_PREFIX "pairs_"

struct metric_threshold {
    const char *metric;
    double threshold;
};

/* What the parameters of either run state. */
struct paired_run {
    const char *id; /* the same in both runs, and in no others */
    bool is_new;
    size_t tested_rows;                      /* how many rows shared the chance of a false alarm */
    size_t failures;                         /* the pairs in which only this side failed */
    double threshold;                        /* a fraction */
    VEC(struct metric_threshold) exceptions; /* the metrics that had another threshold */
};

void paired_run_add_parameters(struct arena *arena, const struct paired_run *paired,
                               struct parameters *parameters);

/* NULL if a parameter is missing or out of range. The result borrows the parameters' texts. */
const struct paired_run *paired_run_parse(struct arena *arena, const struct parameters *parameters);

double paired_run_threshold(const struct paired_run *paired, const struct metric *metric);

/* If the run sets are exactly the two runs of one saved comparison, in either sequence, what the new run
 * states; otherwise NULL. */
const struct paired_run *run_sets_paired_run(struct run_set a, struct run_set b);
