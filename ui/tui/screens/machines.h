/* The Machines screen: every machine's latest verdicts and trend. Here the user chooses the machine. */
#pragma once

#include "ui/tui/explorer.h"

extern const struct screen_kind machines_screen;

void machines_screen_open(struct explorer *explorer); /* does nothing if there are no runs */
