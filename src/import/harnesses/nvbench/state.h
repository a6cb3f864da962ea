/* What the parts of the NVBench reader share. A state is one benchmark at one point of its axes. */
#pragma once

#include "src/import/format.h"
#include "src/import/harnesses/harness.h"

/* One of a state's "summaries". */
struct figure {
    const char *tag;
    const cJSON *node;
    bool is_number;
    double value;
};

struct state {
    const cJSON *node;
    const char *benchmark, *name;
    struct device *device; /* NULL if it ran on the CPU only */
    VEC(struct figure) figures;
};

struct nvbench {
    struct harness harness;
    VEC(struct state) states;

    bool repairs_cpu_noise;
    struct interner metric_names; /* those made from tags */
    struct texts metric_tags;     /* the tag that has each of these names */

    size_t lost_sidecars;
    const cJSON *first_lost;
    const char *first_loss; /* what is wrong with that one */
};

/* nvbench_figures.c */

/* The value of the item called `name` in a summary's "data", or NULL. */
const cJSON *nvbench_datum(const cJSON *summary, const char *name);
const struct figure *nvbench_figure(const struct state *state, const char *tag);
double nvbench_value(const struct state *state, const char *tag); /* NAN if there is none */

/* Records the state's measurements, or its status, under the harness's run and test. */
bool nvbench_measure(struct nvbench *reader, const struct state *state);

/* nvbench_noise.c */

/* Whether the file's CPU noise seems to come from the wrong timer. If so, it gives a notice. */
bool nvbench_detect_wrong_timer(const struct nvbench *reader);

/* The relative noise of the cold CPU time in such a file, as it should have been; or NAN. */
double nvbench_repaired_noise(const struct state *state);

/* nvbench_sidecar.c */

struct sidecar {
    double *times; /* seconds */
    size_t count;  /* 0 if the samples are lost */
};

/* Loads the samples that the summary `node` names, if they have the `mean` that the file states. */
struct sidecar nvbench_sidecar(struct nvbench *reader, struct arena *arena, const cJSON *node, double mean);
void nvbench_report_lost_sidecars(const struct nvbench *reader);
void nvbench_claim_sidecars(struct shelf *shelf, const struct import_options *options);
