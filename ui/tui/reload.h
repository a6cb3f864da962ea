/* Reads the data again, keeping the machine and the stated orders if they are still there. */
#pragma once

#include "ui/tui/explorer.h"

/* Also shows the first notice, or the failure. Only for a tab: stacked screens borrow from the workspace. */
void reload_workspace(struct explorer *explorer);

#define RELOAD_BINDING "R", "reload", "read the cache or the files again", .act = reload_workspace

/* Asks for a frame whenever another program writes to the workspace's file, and lets Ctrl-C cancel reads. */
void watch_workspace(struct explorer *explorer);
