/* What lies around asv's result files: RESULTS/benchmarks.json, and asv.conf.json beside RESULTS. */
#pragma once

#include "src/import/harnesses/harness.h"

/* A benchmark as benchmarks.json describes it. Any text may be NULL. */
struct asv_benchmark {
    const char *type, *unit, *version;
    struct texts parameter_names;
};

struct asv_suite {
    struct interner names;
    VEC(struct asv_benchmark) benchmarks; /* numbered like `names` */
    const char *commit_url;               /* a commit's link, less its hash; may be NULL */
};

/* The suite of a file in RESULTS/MACHINE. A file that is missing or damaged adds nothing to it. */
const struct asv_suite *asv_suite_of(struct arena *arena, const struct file *file,
                                     const struct import_options *options);

/* The benchmark's description, which is empty if the suite has none. */
struct asv_benchmark asv_suite_find(const struct asv_suite *suite, const char *name);

/* Has the walk skip the files that hold no results, and loads each suite once for all its result files. */
void asv_claim_files(struct file_list *files, const struct import_options *options);
