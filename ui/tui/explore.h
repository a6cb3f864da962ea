/* Starts and ends the explorer. */
#pragma once

#include "ui/tui/config.h"
#include "ui/workspace/workspace.h"

/* Keeps an import's notices for the Messages screen, and lets Ctrl-C cancel the import. */
extern const struct workspace_listener explorer_listener;

/* Shows an open workspace until the user quits. A signal or a hang-up ends the process, with the terminal
 * restored. */
bool explore(struct workspace *workspace, const struct explorer_config *config, struct diag *diag);
