/* The Machines screen: every machine's latest verdicts and trend. Here the user chooses the machine. */
#pragma once

#include "ui/tui/explorer.h"

extern const struct screen_kind machines_screen;

/* Does nothing if there are no runs. */
void machines_screen_open(struct explorer *explorer);
