/* The samples of one test and metric, in one run or pooled over several. */
#pragma once

#include <stdint.h>

#include "src/model/metric.h"

/* XFAIL is an expected failure. A statistic is the kind of a summary's centre. Caches store the numbers. */
enum status { STATUS_PASS, STATUS_FAIL, STATUS_XFAIL, STATUS_SKIP, STATUS_COUNT };
enum statistic { STATISTIC_NONE, STATISTIC_MEAN, STATISTIC_MEDIAN, STATISTIC_COUNT };

extern const char *const status_names[STATUS_COUNT];
extern const char *const statistic_names[STATISTIC_COUNT]; /* NULL for none */

enum { MAX_RELATIVE_ERROR = 1000000 };

struct measurement {
    const struct metric *metric;
    const char *hash;    /* of the test's binary, or NULL */
    VEC(double) samples; /* finite, in base units, in the order taken; a failure may have none */
    uint32_t test;       /* a number from the batch's `tests`, or the test's id in the cache */
    enum status status;

    /* Where the source has only a summary, the summary's centre is the only sample: */
    enum statistic statistic;
    uint32_t summary_size; /* how many samples the summary stands for; 0 if not known */
    double stddev;         /* of those samples; NAN if not known */
    float relative_error;  /* only in place of `stddev`: the centre's standard error over its size; else 0 */

    /* The source gave the hash with a sample other than the first. LNT then ignores a reference's hash. */
    bool hash_is_late;

    bool pools_means; /* each sample is the mean that one run stated; never stored */

    bool is_implied; /* a failure that follows from another, as failure.h explains; never stored */
};

/* The number of samples that were taken; 0 for NULL, or for a summary that does not say. */
size_t measurement_sample_count(const struct measurement *measurement);

/* Whether the source stated only a mean, for one run or for each of several; false of NULL. */
bool measurement_has_only_means(const struct measurement *measurement);

/* The median of the samples, as a history shows it; NAN for NULL, a failure or a skip. */
double measurement_centre(const struct measurement *measurement);

/* The status of two results together: the first of fail, xfail, pass and skip that either result has. */
enum status status_combine(enum status a, enum status b);

/* Pools the samples and statuses of two runs, ignoring a NULL or skipped measurement. If the units differ,
 * only `later` counts. The result may be an argument, and may append in place to the samples of `earlier`. */
struct measurement *measurement_pool(struct arena *arena, struct measurement *earlier,
                                     struct measurement *later);
