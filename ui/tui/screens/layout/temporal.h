/* The Temporal screen, a list of the temporal traces of one file or two, and above it the Calls screen, which
 * has their functions by first call. */
#pragma once

#include "ui/tui/explorer.h"

extern const struct screen_kind temporal_screen, first_calls_screen;

/* Copies the pair, whose memory must outlast the screen. */
void temporal_screen_open(struct explorer *explorer, const struct loaded_files *pair);
