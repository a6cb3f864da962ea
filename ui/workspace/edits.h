/* The notes and settings that the user edits in the explorer. An edit of the cache is stored at once. An edit
 * of open files stays in memory, and in a recovery file, until save.h stores it.
 *
 * A function that takes a `message` fills it on success too: with a conflict with another program's edit, a
 * risk to an unsaved edit, or "". */
#pragma once

#include "ui/workspace/workspace.h"

/* Sets one setting or several notes, applies them to the machines and logs them for one undo. False if
 * storing fails, in which case none is set. */
bool workspace_edit(struct workspace *workspace, const struct annotation *annotations, size_t count,
                    struct diag *message);

/* Takes back the latest edit, and puts the note or setting that it had made in `undone`. Fails if none. */
bool workspace_undo(struct workspace *workspace, struct annotation *undone, struct diag *message);

size_t workspace_count_unsaved(const struct workspace *workspace); /* notes and settings that need a save */

/* Rereads the stored notes, which other programs may have edited, and keeps unsaved edits on top. True if any
 * have changed. Does nothing, even to `message`, for the demo or an unsaved lone bundle. */
bool workspace_refresh_notes(struct workspace *workspace, struct diag *message);

/* Takes over the edits and recovery files of ended explorers of the same data. True if there were edits. */
bool workspace_recover_edits(struct workspace *workspace, struct diag *message);

void workspace_discard_unsaved(struct workspace *workspace); /* also deletes their recovery file */

/* Repeats the logged edits on contents that were just read again; conflicts become a notice. After a save,
 * the notes and the edited settings are taken from the cache instead. */
void workspace_replay_edits(struct workspace *workspace);

/* Merges `edits` into the cache, rewriting them as edits_apply() does, and updates `settings` to match. */
bool workspace_store_edits(struct workspace *workspace, struct db *cache, struct edits *edits,
                           struct diag *diag);

/* Applies the workspace's changed notes to its machines, and `with_settings` its settings too. */
void workspace_apply_edits(struct workspace *workspace, bool with_settings);
