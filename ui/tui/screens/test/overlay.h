/* Keys that draw other histories into the Test screen's chart, and change its scale. The state of a screen
 * with these keys starts with a struct test_page. */
#pragma once

#include "ui/tui/explorer.h"

extern const struct keymap overlay_keys;

/* Adds a line to the screen's chart, or says why it cannot. */
void overlay_add_series(struct explorer *explorer, struct screen *screen, const struct machine *machine,
                        const struct series *series);
