/* Keys that draw other histories into the Test screen's chart, and change its scale. The state of a screen
 * with these keys starts with a struct test_page. */
#pragma once

#include "ui/tui/explorer.h"

extern const struct keymap overlay_keys;

/* Reads a series and adds it to the chart. Says why not if the chart is full, or no values can be read. */
void overlay_add_series(struct explorer *explorer, struct screen *screen, const struct machine *machine,
                        const struct series *series);
