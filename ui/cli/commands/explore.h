/* From a command into the explorer. */
#pragma once

#include "ui/cli/selected_machines.h"
#include "ui/tui/config.h"

/* There is a terminal, and no option asks for a document or an exit status. */
bool explorer_is_possible(const struct options *options);

/* The job's data must be open. The subject is NULL for an empty cache. */
bool explore_at(struct job *job, const struct subject *subject, struct start_screen start_screen,
                struct diag *diag);

/* The one that was measured last, which is the one most likely wanted; NULL if there is none. */
const struct subject *most_recent_machine(const struct subjects *subjects);

/* Opens the data, then the explorer where that is possible, or else prints the report. */
bool explore_or_print(struct job *job, const struct input_spec *input, struct diag *diag);
