/* The Profile screen: a profile's functions, or what moved between two profiles. */
#pragma once

#include "ui/tui/explorer.h"

extern const struct screen_kind profile_screen;

/* Copies the pair, whose memory must outlast the screen. The command line's pair also gets its metric,
 * sorting and filter. If a file holds no profile, only says so. */
void profile_screen_open(struct explorer *explorer, const struct loaded_files *pair);
