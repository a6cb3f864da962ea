/* The menu that narrows every screen of runs to one metric. */
#pragma once

#include "ui/tui/explorer.h"

void metric_menu_open(struct explorer *explorer);

/* Adds "only time, max_rss" if the user has chosen metrics. */
void add_chosen_metrics(const struct explorer *explorer, struct arena *arena, struct styled_line *line);
