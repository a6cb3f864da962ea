/* A folder for one process's builds, in the user's cache folder. A lock keeps other processes out. Once the
 * lock is released, even by a kill, a process with the same key takes the finished builds over. */
#pragma once

#include <stdint.h>

#include "src/base/diag.h"

enum build_state { BUILD_UNTRIED, BUILD_DONE, BUILD_FAILED };

struct build_store {
    const char *path; /* of one length for all stores */
    int lock;
};

/* Also removes from the stores that are not in use all unfinished builds, and all builds after a week. */
bool build_store_open(struct arena *arena, uint64_t key, struct build_store *store, struct diag *diag);

/* The folder for a build, which the caller makes. `name` has no dot. */
const char *build_store_path(struct arena *arena, const struct build_store *store, const char *name);

enum build_state build_store_state(struct arena *arena, const struct build_store *store, const char *name);
void build_store_record(struct arena *arena, const struct build_store *store, const char *name,
                        enum build_state state);

/* Removes the store; with `keeps_builds`, all but the builds that were recorded. */
void build_store_close(struct arena *arena, const struct build_store *store, bool keeps_builds);
