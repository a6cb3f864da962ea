/* Shows a lone hyperfine run as columns: its commands compete, and it has no earlier run to be compared with.
 */
#pragma once

#include "ui/workspace/workspace.h"

/* If the workspace is one hyperfine run from a file, and the filter leaves several of its commands, replaces
 * the machine by one that has a column for each command. Any other workspace stays as it is. */
bool commands_to_columns(struct workspace *workspace, struct diag *diag);
