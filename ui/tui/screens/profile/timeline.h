/* The Spans and Details screens: where the time of a timeline went, or what moved between two. */
#pragma once

#include "ui/tui/explorer.h"

extern const struct screen_kind timeline_screen, details_screen;

/* Copies the pair, whose memory must outlast the screen. */
void timeline_screen_open(struct explorer *explorer, const struct loaded_files *pair);
