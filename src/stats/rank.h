/* Rank statistics of two sets of samples, neither of them empty. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct ranks {
    double u;    /* Mann-Whitney U: the pairs with a < b, a tie counting half */
    double ties; /* the sum of t^3 - t over the groups of t equal values in both sets together */
};

struct ranks rank_samples(const double *a, size_t a_count, const double *b, size_t b_count);

/* How many standard deviations U lies above what chance gives, with a continuity correction. */
double rank_z_score(struct ranks ranks, size_t a_count, size_t b_count);

struct rank_test {
    double p;         /* Mann-Whitney, two-sided */
    bool is_exact;    /* by counting all arrangements, ties included; else by the normal approximation */
    double shift;     /* Hodges-Lehmann: the median of b - a over all pairs */
    double low, high; /* the 95% interval of `shift`; NAN if the samples are too few */
};

/* Runs the full test. Takes up to some tens of milliseconds, so it suits one series, but not a table. */
struct rank_test mann_whitney_test(const double *a, size_t a_count, const double *b, size_t b_count);
