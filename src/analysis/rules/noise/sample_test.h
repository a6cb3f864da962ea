/* A two-sample test of a candidate's sides. It is within-run evidence, blind to what differs between runs. */
#pragma once

#include "src/analysis/rules/noise/candidate.h"

enum { MIN_TESTED_SAMPLES = 4 }; /* on each side; with three, no rank test gets below p = 0.1 */
#define SIGNIFICANT_SCORE 1.96   /* p = 0.05 */
#define SEPARATE_DOMINANCE 0.95  /* the sides' samples are separate, but for a stray one */

struct sample_test {
    bool are_enough;  /* there are enough samples for a significant result to be possible */
    double score;     /* standard errors by which current's samples lie in the direction of the change */
    double dominance; /* the share of (reference, current) pairs of samples that differ that way */
};

bool has_enough_samples(const struct candidate *candidate); /* `are_enough`, without the cost of the test */

/* A Mann-Whitney test, or a z-test if a side has only a summary. */
struct sample_test test_samples(const struct candidate *candidate);

/* The standard deviation of a side's samples, or its stated one, as a share of their value; NAN if none. Far
 * outliers, such as a cold first sample, count little unless they have moved `value`, the side's aggregate.
 */
double sample_spread(const struct measurement *side, double value);

/* The size of the change that all of current's samples reach; below 0 if a sample changed the other way.
 * Minus infinity for a summary, whose samples are unknown. */
double size_of_nearest_sample(const struct candidate *candidate);

/* The relative variance of a side's median, from its sample_spread(); 0 if the samples are too few. */
double variance_of_median(const struct measurement *side, double spread);

void measure_spreads(struct candidate *candidate); /* sets the two spreads, which sampling_error() needs */

/* The standard error that the samples give a change. */
double sampling_error(const struct candidate *candidate);
