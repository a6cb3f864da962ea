/* Shows a lone hyperfine run as one column for each command, since it has no earlier run to compare with. */
#pragma once

#include "ui/workspace/workspace.h"

/* If the workspace is one hyperfine run from a file, and the filter leaves several of its commands, replaces
 * its machine by a machine with a column for each command. Any other workspace stays as it is. */
bool commands_to_columns(struct workspace *workspace, struct diag *diag);
