/* The Pages screen, with the pages of a layout as one trace touches them, and the Page screen above it. */
#pragma once

#include "ui/tui/explorer.h"

extern const struct screen_kind pages_screen, page_screen;

/* Shows the row `*selected` of a table of struct score. Borrows all three; Tab changes `*selected`. */
void pages_screen_open(struct explorer *explorer, const char *label, const struct table *scores,
                       size_t *selected);
