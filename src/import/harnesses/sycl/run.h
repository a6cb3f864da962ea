/* One run of the benchmarks of Intel's SYCL compiler. Each result is a test with one metric, as a summary. */
#pragma once

#include "src/import/harnesses/harness.h"

struct sycl_reader {
    const char *path;
    struct sink *sink;
    struct diag *diag;
    struct interner described;       /* the names of the tests in a dashboard's metadata */
    VEC(const cJSON *) descriptions; /* by number in `described` */
};

/* Adds a run, with its parameters and results, from `run`, which is a value of the source's document. */
bool sycl_read_run(struct sycl_reader *reader, const struct source *source, const cJSON *run);
