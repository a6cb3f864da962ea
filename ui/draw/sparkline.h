/* Sparklines: a history as a bar in each cell. */
#pragma once

#include <stdint.h>

#include "src/base/arena.h"

/* The last `width` values as bars, with a gap for each NAN. The scale spans at least `fraction` of their
 * largest magnitude, so that tiny differences look flat. No bar fills its cell, so that rows stay apart. */
const char *sparkline(struct arena *arena, const double *values, size_t count, int32_t width,
                      double fraction);
