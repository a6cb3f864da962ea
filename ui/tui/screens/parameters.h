/* The Parameters screen: what one run says of itself and its machine. */
#pragma once

#include "ui/tui/explorer.h"

void parameters_screen_open(struct explorer *explorer, const struct run_entry *run);

/* Draws as many of the run's parameters as fit the area. */
void draw_parameters_pane(const struct explorer *explorer, struct area area, const struct run_entry *run);
