/* How much a function or a stack grew between two profiles, and whether that is more than sampling error. */
#pragma once

#include "src/analysis/profile/difference.h"
#include "src/model/metric.h"

/* What is compared. A harness that runs for a fixed time gives any program the same total, so that only
 * shares, or shares of a time that was measured apart from the profile, say what grew. */
enum growth_basis {
    BASIS_TIME,  /* each profile's shares, times the seconds that its test was measured to take */
    BASIS_SHARE, /* of each profile's own total */
    BASIS_COUNT, /* as the profiles have them: right only if both runs did the same work */
    BASIS_KINDS,
};
extern const char *const growth_basis_names[BASIS_KINDS];

/* One of the two profiles that are compared. */
struct growth_side {
    const struct profile *profile;
    double total;        /* the count of which the functions have shares */
    double test_seconds; /* from test_seconds(); 0 if unknown */
    double sample_size;  /* the count that one sample adds; 0 if the counts are exact or that is unknown */
};

struct growth_scale {
    struct growth_side before, after;
    enum growth_basis basis;
};

/* The seconds that one unit of a test's work takes, given the test's value in a time or a rate. 0 for other
 * metrics, and for the time of a build, which a profile of the test does not cover. */
double test_seconds(const struct metric *metric, double value);

/* Whether the profile's counts are in proportion to time, unlike counts of calls or of cache misses. */
bool profile_counts_time(const struct profile *profile);

/* A scale on the best basis: counts for exact profiles, or else time if it is known, or else shares.
 */
struct growth_scale growth_scale_of(const struct profile *before, double seconds_before,
                                    const struct profile *after, double seconds_after);

/* The next basis that suits the profiles, going around; the scale's own if no other does. */
enum growth_basis growth_next_basis(const struct growth_scale *scale);

/* The first four figures are in seconds, shares or counts, as the basis is. */
struct growth {
    double before, after, change;
    double noise;    /* the largest change that sampling error explains */
    double of_whole; /* the change as a share of the larger of the profiles' totals */
    bool is_notable; /* beyond `noise`, and not negligible */
};

/* The growth from a count of the earlier profile to a count of the later. */
struct growth growth_between(const struct growth_scale *scale, uint64_t before, uint64_t after);

/* What a difference has to say of a function, in the sequence in which people get the functions. */
enum function_trend {
    TREND_GREW,
    TREND_SHRANK,
    TREND_CALLEES_GREW, /* with its callees, but not by itself */
    TREND_CALLEES_SHRANK,
    TREND_ALTERED, /* in instrumented profiles: it came, went, was rewritten or crossed the hot threshold */
    TREND_NEGLIGIBLE, /* it moved within sampling error, or by very little */
    TREND_SAME,
};

struct function_growth {
    struct growth own, with_callees;
    enum function_trend trend;
};

struct function_growth function_growth(const struct growth_scale *scale, const struct function_pair *pair);

/* Whether a notable growth in time is too small to show beside the largest change of any function's
 * own count, which is given as a share of the whole. */
bool growth_is_minor(const struct growth_scale *scale, const struct function_growth *growth,
                     double largest_of_whole);

/* The growth that gave the function its trend: with its callees, or else its own. */
const struct growth *leading_growth(const struct function_growth *growth);

/* By trend, and then the largest change first. */
int compare_growth_first(const struct function_growth *left, const struct function_growth *right);
