/* How alike two sample profiles are, as `llvm-profdata overlap --sample` has it. */
#pragma once

#include "src/analysis/profile/overlap.h"

/* For overlap_of(); both profiles must have bodies. It gives `overlap`, `sample_overlap` and `only_in_test`,
 * which here counts new lines as well as new functions. There are no figures if one profile has no samples,
 * or if only one has contexts or probes. */
struct overlap sample_overlap(const struct profile *base, const struct profile *test);
