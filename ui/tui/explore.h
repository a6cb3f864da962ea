/* Starts and ends the explorer. */
#pragma once

#include "ui/tui/config.h"
#include "ui/workspace/workspace.h"

/* Keeps an import's notices for the Messages screen, and lets Ctrl-C cancel the import. */
extern const struct workspace_listener explorer_listener;

/* Shows an open workspace until the user quits or hangs up. SIGHUP and SIGTERM end the process, with the
 * terminal restored. False if the first report cannot be read or the terminal cannot be opened. */
bool explore(struct workspace *workspace, const struct explorer_config *config, struct diag *diag);
