/* Runs builds and executions one at a time, within the budget, and keeps the front end alive meanwhile. */
#pragma once

#include "src/measure/executor.h"
#include "src/measure/launcher/launcher.h"
#include "src/measure/runner_spec.h"

/* Set the first two members, open the launcher, and call steps_start_clock(). */
struct steps {
    const struct runner_spec *spec;
    struct runner_status *status;
    struct launcher launcher;
    int64_t clock_ms; /* when the status's elapsed time was last brought up to date */
    int64_t spent_ms; /* of the budget */
};

void steps_start_clock(struct steps *steps);

/* Records the activity in the status. False if the runner has stopped. */
bool steps_begin(struct steps *steps, enum runner_activity activity, size_t version);

/* Gives the front end a turn, of at most `timeout_ms`. False if the runner has stopped. */
bool steps_continue(struct steps *steps, int32_t timeout_ms);

struct step_result steps_stopped(const struct steps *steps); /* the result of a step that never started */

/* Runs a program to its end. STEP_DONE if it exited with status 0; otherwise `output_end` is set too. */
struct step_result steps_run(struct steps *steps, const struct launch *launch, struct arena *arena,
                             struct launch_report *report);

/* STEP_FAILED, with the end of the latest program's output. */
struct step_result steps_failure(const struct steps *steps, struct arena *arena, const char *reason);
