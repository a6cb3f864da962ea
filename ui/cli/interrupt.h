/* How a command follows an import: notices and a progress bar on standard error, and Ctrl-C. */
#pragma once

#include "ui/workspace/workspace.h"

extern const struct workspace_listener command_listener;
