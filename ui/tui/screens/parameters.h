/* The Parameters screen: what one run says of itself and its machine. */
#pragma once

#include "ui/tui/explorer.h"

void parameters_screen_open(struct explorer *explorer, const struct run_entry *run);

/* Reads the run's parameters from the database, and draws as many as fit under a heading. */
void draw_parameters_pane(const struct explorer *explorer, struct area area, const struct run_entry *run);
