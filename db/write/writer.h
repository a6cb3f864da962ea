/* Private to db/: storing one file, a batch at a time, in one transaction. */
#pragma once

#include "db/sql.h"
#include "db/write/write.h"
#include "src/model/run_overlap.h"

struct writer {
    struct db *db;
    const char *path; /* of the file, for messages */
    struct store store;
    int64_t first_run_id, first_profile_file_id; /* of this file */
    bool places_files; /* by the store's placement; what another database holds keeps its names */

    /* While a batch is written: */
    struct arena *arena;
    const struct batch *batch;
    struct interner digests; /* by order */
    uint32_t *test_ids;      /* by the batch's test number; NULL until a run is written */
};

struct writer writer_begin(struct db *db, const struct store *store, const char *path);

/* A run that was stored elsewhere brings its `digest`, and is alone in its batch. Else that is NULL. */
void writer_add(struct writer *writer, const struct batch *batch, const int64_t *digest);

/* The label under which a run of the batch has been stored. */
const char *writer_label(const struct writer *writer, const struct run *run);

/* A run on its way into an order. */
struct new_run {
    struct batch_run of;
    int64_t machine, order, digest;
    bool is_copy; /* of a run that has been stored before, here or in another cache */
};

/* Stores it as it is. Its batch need not be the writer's. */
void writer_insert(struct writer *writer, const struct new_run *run);

/* Fails the file, for --merge reject. */
void writer_reject(struct writer *writer, const struct run *run);

/* Updates the store only if all went well. */
bool writer_end(struct writer *writer, struct store *store, struct diag *diag);
