/* Durations that are written in several units, as clocks and time(1) show them. */
#pragma once

#include <stdbool.h>

#include "src/base/arena.h"

/* Reads all of "1m23.5s", "1 h 2 min", "1:23.5" or "0:01:23". A clock of two parts is minutes and seconds.
 * The decimal mark may be a point or a comma. "5m" is refused, as its m could mean milli. */
bool duration_parse(struct arena *arena, const char *text, double *seconds);
