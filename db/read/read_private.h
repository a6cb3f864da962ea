/* Private to db/: reads from catalog.c, profile_files.c and stored_run.c, within the caller's transaction. */
#pragma once

#include "db/sql.h"
#include "src/model/run_overlap.h"

struct schemas scan_schemas(struct db *db, struct arena *arena); /* newest first */
struct parameters scan_run_parameters(struct db *db, struct arena *arena, int64_t run_id);
struct profile_file_entries scan_profile_files(struct db *db, struct arena *arena);

struct stored_bytes {
    char *plain;            /* the file as it was imported, with a NUL after it */
    size_t size;            /* of `plain` */
    struct bytes as_stored; /* perhaps compressed; valid until the next call */
    int64_t digest;
};

/* Reads and decompresses a profile file. Fails if it is gone or damaged; a bundle's must match its digest. */
struct stored_bytes scan_profile_file_bytes(struct db *db, struct arena *arena, int64_t id);
int64_t profile_file_digest(const char *bytes, size_t size);

/* Chooses the results to copy. `metric` is NULL in a question about a test's hash. */
struct result_filter {
    bool (*passes)(const void *context, const char *test, const char *metric);
    const void *context;
};

struct stored_run {
    struct batch batch; /* names only the tests that the run has */
    struct run *run;    /* the batch's only run */
    int64_t digest;
    bool is_whole; /* the filter left nothing out */
};

/* Copies a run exactly as it is stored, untouched by schemas and settings. The filter may be NULL. Use the
 * result only if the transaction has not failed. */
struct stored_run read_stored_run(struct db *db, struct arena *arena, int64_t id,
                                  const struct result_filter *filter);

static inline struct batch_run as_batch_run(const struct stored_run *stored)
{
    return (struct batch_run){&stored->batch, stored->run};
}
