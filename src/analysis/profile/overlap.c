#include "src/analysis/profile/overlap.h"

#include <math.h>

struct overlap overlap_of(const struct profile *base, const struct profile *test)
{
    (void)base, (void)test;
    return (struct overlap){NAN, NAN, NAN, NAN, NAN, NAN, NAN};
}
