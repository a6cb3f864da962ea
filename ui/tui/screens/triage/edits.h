/* Makes, undoes, saves and recovers the notes and settings that the user edits in the explorer. */
#pragma once

#include "ui/tui/explorer.h"

/* Applies the note or setting and refreshes. The message is `done`, a warning, or why it returns false. */
bool triage_annotate(struct explorer *explorer, const struct annotation *annotations, size_t count,
                     const char *done);

void triage_undo(struct explorer *explorer); /* takes back the latest edit, and says which */
void triage_save(struct explorer *explorer); /* stores the open files and the edits in the cache */

/* Takes in the notes that other programs have written, and refreshes every screen if there are any. */
void triage_refresh_notes(struct explorer *explorer);

/* Restores the edits that an earlier explorer of this data left unsaved, and asks whether to keep them. */
void triage_recover(struct explorer *explorer);

/* True if no edit is unsaved, or the menu that asks whether to save is in front. Else opens that menu. */
bool triage_may_quit(struct explorer *explorer);
