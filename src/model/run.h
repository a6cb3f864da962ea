/* One set of results for a machine and an order. */
#pragma once

#include "src/base/date.h"
#include "src/model/commit.h"
#include "src/model/measurement.h"

/* What a parameter describes. Caches store the numbers. */
enum scope { SCOPE_MACHINE, SCOPE_RUN, SCOPE_COUNT };

struct parameter {
    enum scope scope;
    const char *key, *value;
};

struct parameters VEC_OF(struct parameter);

/* The value of the first parameter with this key, in either scope; NULL if there is none. */
const char *parameters_find(const struct parameters *parameters, const char *key);

/* The hash of a test's binary. A test may report only this. */
struct binary {
    uint32_t test; /* numbered as in a measurement */
    const char *hash;
};

/* An axis or argument of a test. The cache keeps the latest value for each machine. */
struct test_parameter {
    uint32_t test;
    const char *key, *value;
};

struct results {
    VEC(struct measurement *) measurements;
    VEC(struct binary) binaries;
};

struct run {
    const char *machine, *order;
    bool order_is_file_name; /* nobody chose the order, so another run there is probably a mistake */
    int64_t time;            /* or NO_TIME */
    struct parameters parameters;
    struct results results;
    VEC(struct test_parameter) test_parameters;
    const struct commit *commit; /* as the file states it; NULL for none. See stated_commit.h */
};

/* What one run has for one test. */
struct result {
    const char *test, *hash;
    const struct measurement *measurement; /* NULL for a test that has only a hash */
};

struct result_list VEC_OF(struct result);
