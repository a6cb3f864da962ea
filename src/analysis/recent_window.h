/* The newest part of a large history, which is searched by itself so that its changes are known quickly. The
 * search of the whole history then adds only the older changes, and so cannot contradict it. */
#pragma once

#include "src/analysis/change.h"
#include "src/analysis/rules/rule.h"

/* Both are points of the machine's history. Zeroed, the window is the whole history. */
struct recent_window {
    size_t first;
    size_t first_trusted; /* the points before this only supply the earlier levels and the noise */
};

bool history_is_quick_to_search(const struct machine *machine); /* in a fifth of a second or less */

/* The whole history if that is quick to search, or is little longer than a window. */
struct recent_window recent_window_of(const struct machine *machine);

/* The changes that may begin in the window's trusted part, out of those that the search of the window
 * `found`, and the older ones out of those of the `whole` history, which may be empty. Each series' changes
 * lie together, oldest first, with `recovery` set. They and their series are copies; test names are borrowed.
 */
struct changes combine_changes(struct arena *arena, struct recent_window window, const struct changes *found,
                               const struct changes *whole, const struct criteria *criteria);
