/* How alike two profiles of any kind are. */
#pragma once

#include "src/analysis/profile/overlap_figures.h"
#include "src/model/profile/profile.h"

/* NO_OVERLAP if the kinds cannot be compared, or either profile has no counts or is IR text. */
struct overlap profile_overlap(const struct profile *base, const struct profile *test);
