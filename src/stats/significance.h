/* p-values: how likely noise alone is to give so extreme a statistic. Every p is two-sided. */
#pragma once

#include <stddef.h>

double normal_p(double z);
double student_p(double t, size_t degrees); /* of freedom; at least 1 */

/* The t at which student_p() is `p`, for a `p` of at least 1e-6. */
double student_critical_value(double p, size_t degrees);

/* The largest p that counts as a discovery if at most the fraction `rate` of the discoveries may be false; -1
 * if no p counts. `p` has the `count` smallest of `total` values, and is sorted. */
double benjamini_hochberg_limit(double *p, size_t count, size_t total, double rate);
