/* Finds where changes for the worse were undone. */
#pragma once

#include "src/analysis/change.h"
#include "src/analysis/rules/rule.h"

/* Sets `recovery` in all changes but gains, in O(n log n). Each series' changes lie together, oldest first.
 */
void set_recovery_points(struct changes *changes, const struct criteria *criteria);
