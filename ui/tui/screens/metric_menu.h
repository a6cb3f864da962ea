/* The menu that narrows every screen of runs to one metric. */
#pragma once

#include "ui/tui/explorer.h"

void metric_menu_open(struct explorer *explorer);

/* Adds to the line which metric is chosen, if any, and on a tab how many machines there are, if several. */
void add_scope_remarks(const struct explorer *explorer, struct arena *arena, struct styled_line *line,
                       bool is_tab);
