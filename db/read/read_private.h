/* Private to db/: a run exactly as it is stored, untouched by schemas and settings. */
#pragma once

#include "db/sql.h"
#include "src/model/batch.h"

struct result_filter {
    bool (*passes)(const void *context, const char *test, const char *metric); /* NULL for a hash alone */
    const void *context;
};

struct stored_run {
    struct batch batch; /* names no test that the run does not have */
    struct run *run;    /* its only one */
    int64_t digest;
    bool is_whole; /* the sieve let everything through */
};

/* The sieve may be NULL. Use the result only if the connection has not failed. */
struct stored_run copy_stored(struct db *db, struct arena *arena, int64_t id,
                              const struct result_filter *result_filter);
