/* Order statistics, and estimates that outliers cannot move. Values are finite; an empty set gives NAN. */
#pragma once

#include <stddef.h>

/* Turns the median absolute deviation of normal errors into their standard deviation. */
#define DEVIATIONS_PER_MAD 1.4826

void sort_values(double *values, size_t count);
double median_of(const double *values, size_t count);

/* Both take linear time, and may reorder the values. */
double select_nth(double *values, size_t count, size_t nth); /* as if sorted; `nth` < `count` */
double select_median(double *values, size_t count);

/* The standard deviation about `centre`, from the median distance. Overwrites the values. */
double robust_deviation(double *values, size_t count, double centre);

/* A mean in which no value counts as farther than `reach` from the mean. */
double huber_mean(const double *values, size_t count, double reach);

static inline double clamp(double value, double low, double high)
{
    const double capped = value > high ? high : value; /* in this form, neither comparison branches */
    return capped < low ? low : capped;
}
