/* A comparison of two versions in pairs, and its options. paired.h measures it. */
#pragma once

#include "src/analysis/rules/paired.h"
#include "src/measure/executor.h"
#include "src/model/selection.h"

enum pair_side { SIDE_OLD, SIDE_NEW, SIDE_COUNT };

enum presence { PRESENCE_ABSENT, PRESENCE_FAILED, PRESENCE_MEASURED, PRESENCE_COUNT };

/* What one side gave for a row in its latest execution, until the row is settled. */
struct paired_side {
    enum presence presence;
    double value;                /* NAN unless measured */
    const struct metric *metric; /* NULL until the side has had a value */
};

/* The verdicts failed, fixed, failing, added, removed and incomparable come from `sides`, and have no
 * figures. Every other judgement is what judge_paired_values() makes of `values`. */
struct paired_row {
    const char *test;
    const struct metric *metric;
    VEC(double) values[SIDE_COUNT]; /* one for each pair, in the order taken, until the row is settled */
    struct paired_judgement judgement;
    struct paired_side sides[SIDE_COUNT];
    double threshold; /* by which the values are judged, as a fraction */
    bool is_shown;    /* its metric is not hidden, or is a minor CPU time that looks slower */
    bool is_awaited;  /* the measuring goes on for its sake */
    bool is_counted;  /* a report lists it: it is shown, and a minor CPU time is regressed while its wall time
                         is not */
};

/* Failures that come and go: those of whole executions, or those of one test. */
struct failure_count {
    const char *test;         /* NULL for whole executions */
    size_t alone[SIDE_COUNT]; /* the pairs in which only this side failed */
    enum verdict verdict;     /* by judge_failures() */
};

struct paired_comparison;

struct paired_options {
    const struct criteria *criteria; /* for each metric's threshold */
    struct selection selection;      /* the series that become rows */
    uint64_t seed;                   /* of the coin */

    /* Both may be NULL: */
    const struct paired_row *only_series;                                 /* replaces the selection */
    bool (*has_enough_pairs)(const struct paired_comparison *comparison); /* asked before each pair */
};

/* The members are consistent whenever the executor is called, so a screen may draw them meanwhile. */
struct paired_comparison {
    size_t versions[SIDE_COUNT];
    VEC(struct paired_row) rows; /* fixed by the unrecorded first executions */
    size_t tested_rows;          /* how many rows share the chance of a false alarm */
    size_t pairs, dropped_pairs; /* a pair is dropped if either execution fails */

    struct failure_count failures;               /* the count that weighs most against the new side */
    struct step_result last_failure[SIDE_COUNT]; /* of an execution; STEP_DONE without one */

    struct step_result end;     /* STEP_DONE unless a side kept failing or the executor stopped */
    enum pair_side ending_side; /* whose step that was */
};

/* The verdicts that say what the two sides gave, and do not rest on pairs. */
#define VERDICTS_OF_SIDES                                                                      \
    (VERDICT_BIT(VERDICT_FAILED) | VERDICT_BIT(VERDICT_FIXED) | VERDICT_BIT(VERDICT_FAILING) | \
     VERDICT_BIT(VERDICT_ADDED) | VERDICT_BIT(VERDICT_REMOVED) | VERDICT_BIT(VERDICT_INCOMPARABLE))

/* So many failures in succession, of an execution or of a test on one side, are taken to last. What has
 * worked before gets more tries, since a flaky program soon fails three times by chance. */
enum { MAX_SUCCESSIVE_FAILURES = 3, MAX_FAILURES_AFTER_SUCCESS = 10 };
