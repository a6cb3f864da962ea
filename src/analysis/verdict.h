/* What a comparison says of one series. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Worst first: reports sort by these. */
enum verdict {
    VERDICT_FAILED,
    VERDICT_REGRESSED,
    VERDICT_SUSPECT,
    VERDICT_CHANGED,
    VERDICT_INCOMPARABLE,
    VERDICT_IMPROVED,
    VERDICT_FIXED,
    VERDICT_UNSURE,
    VERDICT_FAILING,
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

/* Adds up the counts of the verdicts in a set. */
size_t count_verdicts(const size_t counts[VERDICT_COUNT], uint32_t verdicts);

/* A figure that does not exist is NAN. */
struct judgement {
    enum verdict verdict;
    double reference, current; /* in base units */
    double change;             /* (current - reference) / |reference| */
    double noise;              /* a fraction of the value */
    const char *why;           /* one sentence */
    const char *note;          /* a few words that the verdict should not be seen without; may be NULL */
    bool is_shifted;           /* the series moved with the whole run */
};
