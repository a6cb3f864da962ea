/* An executor whose builds and executions are functions of the test, so that nothing depends on timing. */
#pragma once

#include "src/measure/bisect.h"
#include "tests/support/scratch.h"

enum { MAX_SIMULATED_VERSIONS = 257 };

#define NOT_REPORTED (-INFINITY)

/* The tests are t0, t1, ... The caller sets the first group of members; all but `value` may be 0. */
struct simulation {
    /* NAN for a test that fails, or NOT_REPORTED. `executions` is the number of this one, from 0. */
    double (*value)(struct simulation *simulation, size_t version, size_t test, size_t metric);
    enum step_status (*build_status)(struct simulation *simulation, size_t version);
    enum step_status (*execution_status)(struct simulation *simulation, size_t version);
    void (*rewrite)(struct observation *observation, size_t version);
    size_t version_count, test_count, metric_count; /* 2, 1 and 1 by default */
    const struct metric *metrics;                   /* a time by default */
    bool selects_tests;                             /* else it reports all, whichever are wanted */
    struct selection selection;
    const double *threshold;
    uint64_t seed; /* of the coin, and for the functions above to draw on */
    void *data;

    size_t builds, executions;
    size_t wanted_tests; /* in the latest execution; 0 for all */
    bool is_built[MAX_SIMULATED_VERSIONS];
};

struct paired_comparison simulate_pairs(struct arena *arena, struct simulation *simulation);
struct bisection simulate_bisection(struct arena *arena, struct simulation *simulation);

/* Likewise, into a zeroed bisection that the simulation's functions may watch. */
void simulate_bisection_into(struct arena *arena, struct simulation *simulation, struct bisection *bisection);
