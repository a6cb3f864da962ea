/* Rank statistics of two sets of samples. */
#ifndef BENCHTOP_RANK_H
#define BENCHTOP_RANK_H

#include <stddef.h>

struct ranks {
    double u;    /* Mann-Whitney U: the pairs with a < b, a tie counting half */
    double ties; /* the sum of t^3 - t over the groups of t equal values in both sets together */
};

struct ranks rank_samples(const double *a, size_t a_count, const double *b, size_t b_count);

#endif
