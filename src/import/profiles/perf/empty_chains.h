/* Where perf cannot unwind a stack, `perf script` prints no frame at all, although it knows the sampled
 * address and `perf report` counts it. */
#pragma once

#include "src/base/arena.h"
#include "src/base/text.h"

/* Both take the text of `perf script --fields=period,event,ip,sym,dso`. */
bool has_empty_chains(const char *script);

/* A copy of `script` in which each empty chain has the one frame that `leaves` has for that sample. `leaves`
 * is the same recording with --hide-call-graph, and so has a line for each sample. */
char *fill_empty_chains(struct arena *arena, const char *script, const char *leaves);
