/* An NVBench state is one benchmark with one value for each of its axes (parameters). Its results, here
 * called figures, each have a tag such as "nv/cold/time/gpu/mean". Tags without "nv/" are the user's. */
#pragma once

#include "src/import/harnesses/harness.h"

struct figure { /* an item of a state's "summaries" */
    const char *tag;
    const cJSON *node;
    bool is_number;
    double value;
};

struct device {
    const cJSON *node;
    double id;
    bool is_used;    /* some state ran on this GPU */
    struct run *run; /* NULL if it is unused, and under --machine */
};

struct state {
    const cJSON *node;
    const char *benchmark, *name; /* `name` lists the axes' values: "Device=0 T=I32" */
    struct device *device;        /* NULL if the state ran on the CPU only */
    VEC(struct figure) figures;
};

struct nvbench_reader {
    struct harness harness;
    VEC(struct device) devices;
    VEC(struct state) states;

    bool repairs_cpu_noise;       /* see nvbench_detect_wrong_timer() */
    struct interner metric_names; /* those made from tags */
    struct texts metric_tags;     /* by number in `metric_names` */

    size_t bad_sidecar_count; /* files of samples that could not be used; see sidecar.h */
    const cJSON *first_bad_sidecar;
    const char *first_sidecar_error;
};

bool nvbench_parse_figure(const struct harness *harness, const cJSON *summary, struct figure *figure);
const struct figure *nvbench_find_figure(const struct state *state, const char *tag); /* or NULL */

/* Whether an old NVBench seems to have taken the CPU noise about the GPU's mean. If so, adds a notice. */
bool nvbench_detect_wrong_timer(const struct nvbench_reader *reader);

/* Stores the state's measurements, or its status, under the harness's run and test. */
bool nvbench_store_state(struct nvbench_reader *reader, const struct state *state);
