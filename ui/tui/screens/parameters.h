/* What one run says of itself and its machine. */
#pragma once

#include "ui/tui/explorer.h"

/* All of it, a parameter a row. */
void parameters_screen_open(struct explorer *explorer, const struct run_entry *run);

/* As much as fits the area. */
void draw_parameters_pane(const struct explorer *explorer, struct area area, const struct run_entry *run);
