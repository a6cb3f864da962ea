/* The samples of --jsonbin X.json: the sidecar X.json-bin/N.bin holds times as little-endian float32. */
#pragma once

#include "src/import/format.h"

struct sidecar {
    double *times; /* seconds */
    size_t count;
};

/* Loads the sidecar that the file `json` names as `path`, and checks it against the `count` and `mean` stated
 * there. Returns what is wrong with the sidecar, or NULL on success. */
const char *nvbench_load_sidecar(struct arena *arena, const struct file *json, const char *path, double count,
                                 double mean, struct sidecar *sidecar);

/* Claims sidecars by name, as their bytes could be anything. This covers X.json-freqs-bin too. */
void nvbench_claim_sidecars(struct file_list *files, const struct import_options *options);
