/* The Pages screen: a layout's memory pages as one trace touches them. Page has one page's functions. */
#pragma once

#include "ui/tui/explorer.h"

extern const struct screen_kind pages_screen, page_screen;

/* Shows row `*selected` of a table of struct score, captioned `label`. Borrows all; Tab sets `*selected`. */
void pages_screen_open(struct explorer *explorer, const char *label, const struct table *scores,
                       size_t *selected);
