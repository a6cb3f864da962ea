/* How alike two profiles of any kind are. */
#pragma once

#include "src/analysis/profile/overlap_figures.h"
#include "src/model/profile/profile.h"

struct overlap profile_overlap(const struct profile *base, const struct profile *test);
