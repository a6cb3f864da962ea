/* The figures by which `llvm-profdata overlap` says how alike two profiles are: a base and a test. An overlap
 * is the sum, over all counts, of the lesser of the count's shares in the two profiles. */
#pragma once

#include <math.h>

/* Each figure is 0 to 1, or NAN where the kinds of the profiles have no such figure. */
struct overlap {
    double overlap;                /* of the counters; for samples, the program's similarity */
    double mismatch, only_in_test; /* the test's share in functions with another hash, and in new functions */
    double calls, memory_sizes, vtables; /* the overlaps of the profiled values */
    double sample_overlap;               /* unlike the other figures, depends on the scale of the counts */
};

#define NO_OVERLAP ((struct overlap){NAN, NAN, NAN, NAN, NAN, NAN, NAN})
