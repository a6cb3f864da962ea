/* The notes and settings that the user edits in the explorer. An edit of the cache is stored at once. An edit
 * of open files stays in memory, and in a recovery file, until save.h stores it.
 *
 * A function that takes a `message` fills it on success too: with a conflict with another program's edit, a
 * risk to an unsaved edit, or "". */
#pragma once

#include "ui/workspace/workspace.h"

bool workspace_edit(struct workspace *workspace, const struct annotation *annotation, struct diag *message);

/* Takes back the latest edit, and puts the note or setting that it had made in `undone`. */
bool workspace_undo(struct workspace *workspace, struct annotation *undone, struct diag *message);

/* How many notes and settings would be lost without a save. */
size_t workspace_count_unsaved(const struct workspace *workspace);

/* Reads the notes that other programs have stored in the cache. True if any have changed. */
bool workspace_refresh_notes(struct workspace *workspace, struct diag *message);

/* Restores the edits that earlier explorers of the same data left unsaved. True if there were any. */
bool workspace_recover_edits(struct workspace *workspace, struct diag *message);

void workspace_discard_unsaved(struct workspace *workspace);

/* Repeats the logged edits on contents that were just read again. Conflicts become a notice. */
void workspace_replay_edits(struct workspace *workspace);

/* Merges `edits` into the cache, and puts the results in the workspace's settings. */
bool workspace_store_edits(struct workspace *workspace, struct db *cache, struct edits *edits,
                           struct diag *diag);

/* Applies the workspace's changed notes to its machines, and with `has_settings` its settings too. */
void workspace_apply_edits(struct workspace *workspace, bool has_settings);
