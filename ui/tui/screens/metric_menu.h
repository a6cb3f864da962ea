/* The menu that narrows every screen of runs to one metric. */
#pragma once

#include "ui/tui/explorer.h"

void metric_menu_open(struct explorer *explorer);

/* Adds the chosen metrics, if any. `counts_machines` also adds "M: 3 machines", if there are several. */
void add_scope_remarks(const struct explorer *explorer, struct arena *arena, struct styled_line *line,
                       bool counts_machines);
