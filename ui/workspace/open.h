/* Fills a workspace from the cache, a bundle or files. */
#pragma once

#include "ui/workspace/workspace.h"

/* Reads the input into a closed workspace and applies the settings; doubts about which order is newest become
 * notices. Fails if no file was good. The workspace must be closed after a failure too. */
bool workspace_open(struct workspace *workspace, const struct input_spec *input, struct diag *diag);

/* Reads the same input again, and repeats the unsaved edits. On success, every pointer into the earlier
 * contents is invalid; on failure, as for a pipe, nothing has changed. */
bool workspace_reload(struct workspace *workspace, struct diag *diag);
