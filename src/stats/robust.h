/* Order statistics, and estimates that outliers cannot move. Values are finite; an empty set gives NAN. */
#pragma once

#include <math.h>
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

static inline double clamp(double value, double low, double high)
{
    const double capped = value > high ? high : value; /* in this form, neither comparison branches */
    return capped < low ? low : capped;
}

/* As median_of(), for inner loops with at most three values. */
static inline double median_of_few(const double *values, size_t count)
{
    if (count < 3)
        return count ? (values[0] + values[count - 1]) / 2 : NAN;
    const double low = values[0] < values[1] ? values[0] : values[1];
    const double high = values[0] < values[1] ? values[1] : values[0];
    return clamp(values[2], low, high);
}
