/* Stores the open files, and the notes and settings made on them, in the cache. */
#pragma once

#include "ui/workspace/workspace.h"

/* Saves, and always fills in `message`. False after a failure or a conflict, and for the demo; true for the
 * cache, which needs no save. Once the edits are stored, further edits go to the cache at once. */
bool workspace_save(struct workspace *workspace, struct diag *message);
