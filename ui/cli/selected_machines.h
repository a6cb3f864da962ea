/* The machines that --machine selects, each with the orders that other flags name. */
#pragma once

#include "ui/cli/job.h"

struct selected_machine {
    const struct machine *machine;
    struct run_set run_sets[ROLE_COUNT]; /* --current, --previous and --baseline; zeroed unless stated */
    struct run_set only_runs;            /* --order; zeroed unless stated */
};

struct selected_machines VEC_OF(struct selected_machine);

/* The machine whose name is `wanted`, or else the only one that starts with it. NULL on failure. */
const struct machine *find_named_machine(struct job *job, const char *wanted, struct diag *diag);

/* The names of the machines that have runs, and then of those that have only profile files. */
struct texts all_machine_names(struct arena *arena, const struct workspace *workspace);

/* Fails if a --machine starts none of all_machine_names(), unless there are none. */
bool check_machine_prefixes(struct job *job, const struct workspace *workspace, struct diag *diag);

/* Opens the job's workspace, and finds the machines that --machine names, or else all. Fails if --metric or
 * --better names an unknown metric. */
bool open_and_select_machines(struct job *job, const struct input_spec *input, struct machines *machines,
                              struct diag *diag);

/* Like open_and_select_machines(), but also finds the stated orders. A machine that lacks one is left out;
 * fails if every machine does. `selected` is empty only if there are no runs. */
bool selected_machines_open(struct job *job, const struct input_spec *input,
                            struct selected_machines *selected, struct diag *diag);

/* Like selected_machines_open(), but fails if there are no runs. */
bool selected_machines_require(struct job *job, const struct input_spec *input,
                               struct selected_machines *selected, struct diag *diag);

/* Sets `diag` to explain that the workspace has no runs, and returns false. */
bool fail_without_runs(struct job *job, struct diag *diag);

/* Unless a role's order is stated, makes a lone hyperfine run's commands into columns, and selects those. */
bool show_commands_as_columns(struct job *job, struct selected_machines *selected, struct diag *diag);

/* The machine whose last run is the newest, by time and then by id; NULL if there is no machine. */
const struct selected_machine *most_recent_machine(const struct selected_machines *selected);
