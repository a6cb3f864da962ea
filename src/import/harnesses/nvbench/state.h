/* An NVBench state is one benchmark at one point of its axes. Its tagged summaries become measurements. */
#pragma once

#include "src/import/harnesses/harness.h"

/* One of a state's "summaries". */
struct figure {
    const char *tag;
    const cJSON *node;
    bool is_number;
    double value;
};

struct device {
    const cJSON *node;
    double id;
    bool is_used;
    struct run *run;
};

struct state {
    const cJSON *node;
    const char *benchmark, *name;
    struct device *device; /* NULL if the state ran on the CPU only */
    VEC(struct figure) figures;
};

struct nvbench_reader {
    struct harness harness;
    VEC(struct device) devices;
    VEC(struct state) states;

    bool repairs_cpu_noise;
    struct interner metric_names; /* those made from tags */
    struct texts metric_tags;     /* by number in `metric_names` */

    size_t bad_sidecar_count;
    const cJSON *first_bad_sidecar;
    const char *first_sidecar_fault;
};

bool nvbench_parse_figure(const struct harness *harness, const cJSON *summary, struct figure *figure);
const struct figure *nvbench_find_figure(const struct state *state, const char *tag); /* or NULL */

/* Whether the file's CPU noise seems to come from the wrong timer. If so, adds a notice. */
bool nvbench_detect_wrong_timer(const struct nvbench_reader *reader);

/* Stores the state's measurements, or its status, under the harness's run and test. */
bool nvbench_store_state(struct nvbench_reader *reader, const struct state *state);
