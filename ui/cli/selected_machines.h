/* The machines and orders that the options single out. */
#pragma once

#include "ui/cli/command.h"

struct subject {
    const struct machine *machine;
    struct run_set run_sets[ROLE_COUNT]; /* as stated */
    struct run_set only;                 /* --order */
};

struct subjects VEC_OF(struct subject);

/* Opens the job's data and finds the machines that --machine names, or else all. */
bool machines_open(struct job *job, const struct input_spec *input, struct machines *machines,
                   struct diag *diag);

/* Opens the job's data and finds its subjects; there are none only in an empty cache. A machine that
 * lacks a stated order is left out, as long as another has it. */
bool subjects_open(struct job *job, const struct input_spec *input, struct subjects *subjects,
                   struct diag *diag);

/* For a command that has nothing to do without data. */
bool subjects_require(struct job *job, const struct subjects *subjects, struct diag *diag);

/* Unless an order is stated, shows the commands of a lone hyperfine run as columns; see command_columns.h. */
bool subjects_split_commands(struct job *job, struct subjects *subjects, struct diag *diag);
