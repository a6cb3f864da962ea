/* A sequential sign test: a confidence interval of a median that may be read after every value. */
#pragma once

#include <stddef.h>

/* The chance that the interval ever misses the median, over all counts together, is at most `alpha`. */
struct sign_test {
    double alpha;
    size_t count;       /* of values so far */
    size_t ranks;       /* how many k below count / 2 have (count + 1) C(count, k) / 2^count <= alpha */
    double next_chance; /* that expression for k = `ranks` */
};

struct median_interval {
    double low, high;
};

struct sign_test sign_test_begin(double alpha);

/* Counts one more value, in constant time. */
void sign_test_advance(struct sign_test *test);

/* The interval of the test's `count` sorted values; both ends are NAN while those are too few. */
struct median_interval sign_test_interval(const struct sign_test *test, const double *sorted);
