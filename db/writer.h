/* Private to db/: storing one file, a batch at a time, in one transaction. */
#ifndef BENCHTOP_DB_WRITER_H
#define BENCHTOP_DB_WRITER_H

#include "db/sql.h"
#include "db/write.h"

struct writer {
    struct db *db;
    const char *path; /* of the file, for messages */
    struct store store;
    int64_t first_run_id, first_recording_id; /* of this file */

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

/* Updates the store only if all went well. */
bool writer_end(struct writer *writer, struct store *store, struct diag *diag);

#endif
