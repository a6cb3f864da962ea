/* Records a profile of both sides of a comparison, with the installed perf. */
#pragma once

#include "src/measure/paired.h"
#include "src/measure/runner.h"
#include "src/model/profile/profile_file.h"

struct profiled_side {
    struct new_profile_file *file; /* already read, so it needs no binary any more */
    double value;                  /* of `timing`, in base units */
};

struct profiled_pair {
    const struct paired_comparison *comparison;
    const char *test;          /* that the profiles are about */
    bool includes_other_tests; /* the program could not be made to run that test alone */

    /* The row that says how long the profiled work takes. A harness that runs for a fixed time gives both
     * profiles the same total, so their shares are scaled by this. NULL if there is no such row. */
    const struct paired_row *timing;

    struct profiled_side sides[SIDE_COUNT];
    struct texts notices;
};

/* The row whose test is most worth a profile: the worst of the regressed times and rates, or else the row
 * that moved most. NULL if no row has a pair. */
const struct paired_row *profiler_choose_row(const struct paired_comparison *comparison);

/* Set the pair's first two members and zero the rest. Fails, with a reason for the user, if perf is missing
 * or not permitted, if a side fails, or if the runner is stopped. */
bool profiler_record(struct arena *arena, struct runner *runner, struct profiled_pair *pair,
                     struct diag *diag);
