/* A pprof profile's `drop_frames` and `keep_frames`: which functions to hide, such as those of an allocator.
 */
#pragma once

#include <regex.h>
#include <stdbool.h>

#include "src/base/arena.h"

/* A zeroed filter drops nothing. */
struct frame_filter {
    regex_t drop, keep;
    bool has_drop, has_keep;
};

/* Either pattern may be "". Returns false, and drops nothing, unless both are plain enough to mean the same
 * in RE2 and POSIX, and to compile in little memory. Close the filter in either case. */
bool frame_filter_open(struct frame_filter *filter, const char *drop, const char *keep);
void frame_filter_close(struct frame_filter *filter);

/* Whether `drop`, and not `keep`, matches the whole demangled name without its parameters. */
bool frame_filter_drops(const struct frame_filter *filter, struct arena *scratch, const char *name);
