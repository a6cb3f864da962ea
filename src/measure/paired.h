/* Compares two versions by executing them in shuffled pairs, until every row is settled. */
#pragma once

#include "src/analysis/rules/paired.h"
#include "src/measure/executor.h"
#include "src/model/selection.h"

enum pair_side { SIDE_OLD, SIDE_NEW, SIDE_COUNT };

struct paired_row {
    const char *test;
    const struct metric *metric;
    VEC(double) values[SIDE_COUNT]; /* one for each pair, in the order taken, until the row is settled */
    struct paired_judgement judgement;
};

struct paired_options {
    const struct criteria *criteria; /* for each metric's threshold */
    struct selection selection;      /* the series that become rows */
    uint64_t seed;                   /* of the coin */
};

/* The members are consistent whenever the executor is called, so a screen may draw them meanwhile. */
struct paired_comparison {
    size_t versions[SIDE_COUNT];
    VEC(struct paired_row) rows; /* fixed by the unrecorded first executions */
    size_t tested_rows;          /* how many rows share the chance of a false alarm */
    size_t pairs, dropped_pairs; /* a pair is dropped if either execution fails */

    struct step_result end;     /* STEP_DONE unless a side kept failing or the executor stopped */
    enum pair_side ending_side; /* whose step that was */
};

/* Builds and measures the comparison's `versions`; its other members start zeroed. */
void paired_measure(struct arena *arena, const struct executor *executor,
                    const struct paired_options *options, struct paired_comparison *comparison);
