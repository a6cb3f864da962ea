#include "src/stats/sign_test.h"

#include <math.h>

struct sign_test sign_test_begin(double alpha)
{
    return (struct sign_test){.alpha = alpha, .next_chance = 1};
}

/* A rank that qualifies does so at every later count, so only the next rank is ever in question. Its chance
 * stays near alpha, and so needs no logarithms. */
void sign_test_advance(struct sign_test *test)
{
    const size_t count = ++test->count;
    test->next_chance *= (double)(count + 1) / (double)(2 * (count - test->ranks));
    for (; 2 * test->ranks < count && test->next_chance <= test->alpha; test->ranks++)
        test->next_chance *= (double)(count - test->ranks) / (double)(test->ranks + 1);
}

struct median_interval sign_test_interval(const struct sign_test *test, const double *sorted)
{
    if (!test->ranks)
        return (struct median_interval){NAN, NAN};
    return (struct median_interval){sorted[test->ranks - 1], sorted[test->count - test->ranks]};
}
