/* A lone hyperfine run as columns. Its commands are rivals, and it has nothing earlier to be compared with.
 */
#pragma once

#include "ui/cli/selected_machines.h"

/* If the data is one hyperfine run from a PATH, and --filter leaves it several commands, replaces its machine
 * by one that has a column for each. Other data stays as it is. */
bool commands_to_columns(struct data *data, const struct options *options, struct diag *diag);

/* The same for the job's data and its subject. */
bool subjects_split_commands(struct job *job, struct subjects *subjects, struct diag *diag);

/* Whether commands_to_columns() has changed this data. */
bool shows_commands_as_columns(const struct data *data, const struct origin *origin);
