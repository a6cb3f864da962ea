/* The Messages screen: the notices from reading the files, which the explorer would otherwise cover. */
#pragma once

#include "ui/tui/explorer.h"

extern const struct screen_kind notices_screen;

/* Makes the first notice, if there is one, the explorer's message, and says how to see the rest. */
void notices_show_first(struct explorer *explorer);
