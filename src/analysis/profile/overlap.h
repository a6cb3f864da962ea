/* How alike two profiles are, as `llvm-profdata overlap` has it. */
#pragma once

#include "src/model/profile/profile.h"

/* Each is 0 to 1, or NAN where the kinds of the profiles have no such figure. */
struct overlap {
    double overlap; /* of the counters; for samples, the program's similarity */
    double mismatch,
        only_in_test; /* the second profile's share in functions of another hash, and in new ones */
    double calls, memory_sizes, vtables; /* of the values that were profiled */
    double sample_overlap;               /* which, unlike the others, depends on the scale */
};

struct overlap overlap_of(const struct profile *base, const struct profile *test);
