/* Starts the explorer from a command. */
#pragma once

#include "ui/cli/selected_machines.h"
#include "ui/tui/config.h"

/* Whether there is a terminal, and no flag asks for a document or an exit status. */
bool explorer_is_possible(const struct options *options);
bool explorer_is_requested(const struct options *options); /* by --explore, and is possible */

/* Runs the explorer on the open workspace, as the flags ask, until the user quits. `selected` may be NULL. */
bool launch_explorer(struct job *job, const struct selected_machine *selected,
                     struct start_screen start_screen, struct diag *diag);
