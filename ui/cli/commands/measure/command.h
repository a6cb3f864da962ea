/* The steps that `run` and `bisect` have in common, from the command line to the exit status. */
#pragma once

#include "ui/cli/commands/measure/measuring.h"

struct measure_command {
    bool is_bisection;

    /* Fails, before anything is built, if the results could not be printed or recorded. */
    bool (*check)(struct job *job, struct diag *diag);

    /* Prints the results, which saving_store() has put in the workspace, and applies the gate. `obstacle` is
     * that of measuring_obstacle(). */
    bool (*print)(const struct measuring *measuring, const char *obstacle, struct diag *diag);
};

/* Measures, cleans up, saves and prints. Fails, after printing what is known, if there was an obstacle. */
bool measure_and_print(struct job *job, const struct measure_command *command, struct diag *diag);
