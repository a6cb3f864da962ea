/* How alike two sample profiles are, as `llvm-profdata overlap --sample` computes it. */
#pragma once

#include "src/analysis/profile/overlap_figures.h"
#include "src/model/profile/profile.h"

/* Sets `overlap`, `sample_overlap` and `only_in_test`, which counts new lines as well as new functions. Both
 * must be sample profiles. All are NAN if either has no samples, or only one has contexts or probes. */
struct overlap sample_overlap(const struct profile *base, const struct profile *test);
