/* Where the time of a timeline went, or what moved between two. The Spans screen adds spans up by name, such
 * as "Source", and the Details screen by what they worked on, such as a header. */
#pragma once

#include "ui/tui/explorer.h"

extern const struct screen_kind timeline_screen, details_screen;

/* Copies the pair, whose memory must outlast the screen. The command line's pair also gets its options. */
void timeline_screen_open(struct explorer *explorer, const struct loaded_files *pair);
