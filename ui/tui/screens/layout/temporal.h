/* The Temporal screen lists the temporal traces of one file or two. Such a trace has a run's functions in
 * the sequence of their first calls, which the Calls screen shows. */
#pragma once

#include "ui/tui/explorer.h"

extern const struct screen_kind temporal_screen, first_calls_screen;

/* Copies the pair, whose memory must outlast the screen. Two files, or options, may open Calls on top. */
void temporal_screen_open(struct explorer *explorer, const struct loaded_files *pair);
