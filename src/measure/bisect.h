/* Finds the versions that made one series worse, in spite of noise. */
#pragma once

#include "src/measure/paired.h"

enum bisect_outcome {
    OUTCOME_CULPRIT, /* `bad` is confirmed against `good`, the version just before it */
    OUTCOME_RANGE,   /* `bad` is confirmed against `good`, but versions lie between them */
    OUTCOME_NONE,    /* the ends did not regress, or that is not known */
};

struct bisect_finding {
    enum bisect_outcome outcome;
    size_t good, bad;
    const struct paired_comparison *comparison; /* of `good` and `bad` */
    const struct paired_row
        *row; /* in that comparison; NULL if nothing was measured. With
               * OUTCOME_NONE, its verdict says why, and is unchanged only if all shown rows are */

    /* The narrower range, not confirmed, that the search had reached when it was stopped; else both 0. */
    size_t reached_low, reached_high;
};

enum version_state { VERSION_UNTRIED, VERSION_MEASURED, VERSION_SKIPPED /* does not build or run */ };

enum bisect_phase { PHASE_ENDS, PHASE_NARROWING, PHASE_CONFIRMING, PHASE_DONE };

/* The members are consistent whenever the executor is called, so a screen may draw them meanwhile. */
struct bisection {
    enum bisect_phase phase;
    enum version_state *states;                 /* one for each version */
    struct step_result *failures;               /* likewise; why each skipped version was given up */
    const struct paired_comparison *comparison; /* the latest that was begun */
    const struct paired_row *followed;          /* in the comparison of the ends; NULL until chosen */
    size_t low, middle, high;                   /* the range in question, and the version under test */
    int32_t score, needed_score;                /* positive if `middle` looks like `high` */

    VEC(struct bisect_finding) queue; /* the confirmed ranges, in the order in which they are searched */
    size_t begun;                     /* how many of those have been or are being searched */

    VEC(struct bisect_finding) findings; /* oldest first; at least one once the search has ended */
    struct step_result end;              /* STEP_DONE unless an end failed or the executor stopped */
    size_t ending_version;               /* whose step that was */
};

/* Searches from the executor's first version to its last. `bisection` starts zeroed. */
void bisect_search(struct arena *arena, const struct executor *executor, const struct paired_options *options,
                   struct bisection *bisection);

/* About how many executions it takes, after the ends, to find and confirm a clear culprit among `commits`. */
size_t bisect_expected_executions(size_t commits);

/* The part of the ends' change that the findings do not explain, as a fraction. NAN if there is no finding,
 * or if that part is below the threshold or within the errors of the changes. */
double bisection_remainder(const struct bisection *bisection);
