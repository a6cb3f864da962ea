/* Everything that was read from one file. A batch is stored whole or not at all. */
#pragma once

#include "src/base/intern.h"
#include "src/model/profile/profile_file.h"
#include "src/model/run.h"
#include "src/model/schema.h"

struct batch {
    const char *source, *format; /* the file's path, and the name of its format */
    VEC(struct run *) runs;
    struct interner tests; /* the names behind the runs' test numbers */
    struct schemas schemas;
    VEC(struct new_profile_file *) new_profile_files;
};

/* Identifies a run's content: its time, the names of its series, and its samples, statuses and hashes, in any
 * format and any sequence of series. Caches store the result, so it must never change. */
uint64_t run_digest(const struct batch *batch, const struct run *run);
