/* Finds where changes for the worse were undone. */
#pragma once

#include "src/analysis/changes.h"

/* Sets `recovery` in all changes but gains, in O(n log n). Each series' changes lie together, oldest first.
 */
void set_recovery_points(struct changes *changes, const struct criteria *criteria);
