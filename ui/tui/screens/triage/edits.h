/* Notes and settings, made from the explorer. */
#pragma once

#include "ui/tui/explorer.h"

/* Applies it, says what was `done`, and refreshes every screen. A failure says why. */
bool triage_annotate(struct explorer *explorer, const struct annotation *annotation, const char *done);

/* Takes in the notes that other programs have written, and refreshes every screen if there are any. */
void triage_refresh_notes(struct explorer *explorer);

/* Restores the edits that an earlier explorer of the same data left unsaved, and asks what to do with them.
 */
void triage_recover(struct explorer *explorer);

/* For one who quits: true if nothing would be lost. Otherwise it asks. */
bool triage_may_quit(struct explorer *explorer);
