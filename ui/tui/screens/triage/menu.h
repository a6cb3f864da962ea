/* The menu of notes and settings for what the cursor is on. */
#pragma once

#include "ui/tui/explorer.h"

void triage_open_menu(struct explorer *explorer);
