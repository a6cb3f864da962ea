/* The benchmarks of Intel's SYCL compiler: sycl.c finds the runs in a file, sycl_run.c reads one,
 * and sycl_name.c takes a test's name apart. */
#pragma once

#include "src/import/harnesses/harness.h"

struct sycl_reader {
    const char *path;
    struct sink *sink;
    struct diag *diag;

    /* A dashboard's metadata, by the name of a test: */
    struct interner described;
    VEC(const cJSON *) descriptions;
};

/* `run` is a value of the source's document. */
bool sycl_read_run(struct sycl_reader *reader, const struct source *source, const cJSON *run);

/* Gives the current test the parameters that `name` spells out. */
void sycl_name_parameters(struct harness *harness, const char *name);
