/* Reading the data again, keeping the machine and the stated orders if they are still there. */
#pragma once

#include "ui/tui/explorer.h"

/* Only for a tab: the screens that are stacked on one borrow from the supply. */
void reload_workspace(struct explorer *explorer);

#define RELOAD_BINDING                                                              \
    {                                                                               \
        "R", "reload", "read the cache or the files again", .act = reload_workspace \
    }

/* Has a frame drawn whenever another program has written to the workspace's file, and lets Ctrl-C cancel
 * reads. */
void watch_workspace(struct explorer *explorer);
