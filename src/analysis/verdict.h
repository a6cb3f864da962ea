/* What a comparison says of one series. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "src/model/run_set.h"

/* Worst first: reports sort by these. */
enum verdict {
    VERDICT_FAILED, /* fails now, and did not before */
    VERDICT_REGRESSED,
    VERDICT_LIKELY,       /* worse beyond its own noise, but not beyond what the table does by chance */
    VERDICT_SUSPECT,      /* so much better that the benchmark is probably broken */
    VERDICT_CHANGED,      /* really moved, but the better direction is unknown */
    VERDICT_INCOMPARABLE, /* the sides' units differ */
    VERDICT_IMPROVED,
    VERDICT_FIXED, /* failed before, and does not now */
    VERDICT_UNSURE,
    VERDICT_FAILING, /* fails on both sides */
    VERDICT_SKIPPED,
    VERDICT_REMOVED,
    VERDICT_ADDED,
    VERDICT_UNCHANGED,
    VERDICT_COUNT,
    VERDICT_ABSENT = VERDICT_COUNT, /* neither side has the series, so it gets no row */
};

extern const char *const verdict_names[VERDICT_COUNT];

/* A set of verdicts is a uint32_t of these bits. */
#define VERDICT_BIT(verdict) (UINT32_C(1) << (verdict))
#define ALL_VERDICTS (VERDICT_BIT(VERDICT_COUNT) - 1)

size_t count_verdicts(const size_t counts[VERDICT_COUNT], uint32_t verdict_set);

/* The parts of a reason such as "A rise of 9.0% is beyond its limit of 4.0% (noise ±1.2% over 20 runs)". */
struct limit_reason {
    bool is_used;        /* the judgement's `why` then continues that sentence */
    uint32_t noise_runs; /* how many runs the noise was estimated from; 0 leaves the noise out */
    const char *ending;  /* follows `why`; may be NULL */
};

/* What a test is judged against if previous has no value for it; see compare/returning_tests.h. */
struct earlier_reference {
    struct run_set runs;
    const char *label;
    size_t sample_count; /* as from measurement_sample_count() */
};

/* A figure that does not exist is NAN. */
struct judgement {
    enum verdict verdict;
    double reference, current; /* in base units */
    double change;             /* (current - reference) / |reference| */
    double noise;              /* a fraction of the value */
    double limit;              /* the largest magnitude of `change`, in its direction, that is unchanged */
    const char *why;           /* NULL until there is a verdict; judgement_reason() gives the whole text */
    struct limit_reason limit_reason;
    const char *note; /* a few words that the verdict should not be seen without; may be NULL */
    bool is_shifted;  /* the series only moved with a shift of the whole run */

    const struct earlier_reference *earlier_reference; /* NULL unless the test is returning */

    /* If the sides were measured in pairs, `change` is the median over the pairs, and: */
    bool lacks_pairs;             /* there are too few for even the largest change to be significant */
    bool may_be_large_regression; /* see struct paired_judgement */
    size_t pairs;     /* how many the verdict rests on; 0 without pairs, and then there is no interval */
    double low, high; /* the 95% interval of `change` */
};
