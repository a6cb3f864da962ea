#include "src/analysis/profile/sample_overlap.h"

#include <math.h>

struct overlap sample_overlap(const struct profile *base, const struct profile *test)
{
    (void)base, (void)test;
    return (struct overlap){NAN, NAN, NAN, NAN, NAN, NAN, NAN};
}
