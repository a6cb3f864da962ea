/* One run turned on its side: tests that differ only in a parameter become the sides of one series. */
#ifndef BENCHTOP_PIVOT_H
#define BENCHTOP_PIVOT_H

#include "src/base/text.h"
#include "src/model/run.h"
#include "src/model/series.h"

/* By test. */
struct test_parameters {
    struct test_parameter *items;
    size_t count, capacity;
};

/* A parameter, as the tests of one run have it. */
struct facet {
    const char *key;
    struct texts values; /* rising if all are numbers, and else as the files brought them */
    size_t tests;
};

struct facets {
    struct facet *items;
    size_t count, capacity;
};

/* The parameters that have several values among the tests of the lineup's first pick, by key. */
struct facets facets_of(struct arena *arena, const struct lineup *lineup,
                        const struct test_parameters *parameters);

/* By its key, or else the only one that starts so in any letter case. NULL on failure. */
const struct facet *facets_find(const struct facets *facets, const char *name, struct diag *diag);

/* A lineup without history that has the first pick once for each of the facet's values. Its series are
 * named by what their tests have in common; the `test` of a side tells which one that is. */
struct lineup pivot_lineup(struct arena *arena, const struct lineup *lineup,
                           const struct test_parameters *parameters, const struct facet *facet);

#endif
