/* How alike two sample profiles are, as `llvm-profdata overlap --sample` has it. */
#ifndef BENCHTOP_SAMPLE_OVERLAP_H
#define BENCHTOP_SAMPLE_OVERLAP_H

#include "src/analysis/profile/overlap.h"

/* For overlap_of(). Both profiles must have bodies. */
struct overlap sample_overlap(const struct profile *base, const struct profile *test);

#endif
