/* Descriptive statistics. Values are finite; a statistic that the values cannot give is NAN. */
#pragma once

#include <stdbool.h>

#include "src/base/arena.h"
#include "src/stats/robust.h"

struct summary {
    size_t count;
    double min, q1, median, q3, max, mean;
    double stddev; /* divides by count - 1; one sample has unknown spread, not none */
    double mad;    /* median distance from the median, unscaled */
    double cv;     /* stddev / |mean| */
};

struct summary summarize(const double *values, size_t count);

/* Whether the value is beyond Tukey's fences, 1.5 interquartile ranges outside the quartiles. Always false
 * with fewer than five samples. */
bool is_outlier(const struct summary *summary, double value);

enum aggregate { AGGREGATE_MEDIAN, AGGREGATE_MEAN, AGGREGATE_MIN, AGGREGATE_MAX, AGGREGATE_COUNT };
extern const char *const aggregate_names[AGGREGATE_COUNT];

double aggregate_of(enum aggregate aggregate, const double *values, size_t count);
double mean_of(const double *values, size_t count);

double squared_deviations(const double *values, size_t count); /* from the mean, summed */

double *sorted_copy(struct arena *arena, const double *values, size_t count);

/* Interpolates between the two nearest of `count` > 0 sorted values; `fraction` is 0 to 1. */
double quantile_of_sorted(const double *sorted, size_t count, double fraction);
