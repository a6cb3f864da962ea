/* Makes, undoes, saves and recovers the notes and settings that the user edits in the explorer. */
#pragma once

#include "ui/tui/explorer.h"

/* Applies the annotation, shows `done` as the message, and refreshes every screen. A failure says why. */
bool triage_annotate(struct explorer *explorer, const struct annotation *annotation, const char *done);

void triage_undo(struct explorer *explorer);
void triage_save(struct explorer *explorer);

/* Takes in the notes that other programs have written, and refreshes every screen if there are any. */
void triage_refresh_notes(struct explorer *explorer);

/* Restores the edits that an earlier explorer of this data left unsaved, and asks whether to keep them. */
void triage_recover(struct explorer *explorer);

/* True if quitting would lose no edit. Otherwise opens a menu that asks whether to save. */
bool triage_may_quit(struct explorer *explorer);
