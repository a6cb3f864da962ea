/* Order statistics, and estimates that outliers cannot move. Values are finite; an empty set gives NAN. */
#pragma once

#include <math.h>
#include <stddef.h>

/* Turns the median absolute deviation of normal errors into their standard deviation. */
#define DEVIATIONS_PER_MAD 1.4826

void sort_values(double *values, size_t count);
double median_of(const double *values, size_t count);

struct middle {
    double low, high; /* the two middle values of a set; the same value twice if the count is odd */
};

/* These take linear time, and may reorder the values. */
double select_nth(double *values, size_t count, size_t nth); /* as if sorted; `nth` < `count` */
struct middle select_middle(double *values, size_t count);
double select_median(double *values, size_t count);

/* The standard deviation about `centre`, from the median distance. Overwrites the values. */
double robust_deviation(double *values, size_t count, double centre);

static inline double clamp(double value, double low, double high)
{
    const double capped = value > high ? high : value; /* in this form, neither comparison branches */
    return capped < low ? low : capped;
}
