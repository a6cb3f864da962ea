/* The Samples screen: both sides' values of one row, as they come in. */
#pragma once

#include "ui/tui/explorer.h"
#include "ui/tui/widgets/box_plots.h"
#include "ui/views/measure/live_rows.h"

extern const struct screen_kind samples_screen;

void samples_screen_open(struct explorer *explorer, const struct progress *progress,
                         const struct live_row *live);

struct box_plots box_plots_of_pairs(struct arena *arena, const struct paired_row *row);
