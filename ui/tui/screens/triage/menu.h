/* The menu of notes and settings for the row, event or run under the cursor. */
#pragma once

#include "ui/tui/explorer.h"

void triage_open_menu(struct explorer *explorer); /* rereads the notes; may find nothing to triage */
