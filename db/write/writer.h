/* Private to db/: the transaction that stores one file, and inserting the rows of a run. */
#pragma once

#include "db/sql.h"
#include "db/write/store.h"
#include "src/model/run_overlap.h"

struct writer {
    struct db *db;
    const char *path; /* of the file, for messages */
    struct import_state store;
    int64_t first_run_id, first_profile_file_id; /* this file's rows start here */
    bool uses_placement;                         /* false in a merge, whose runs keep their names */

    /* While a batch is written: */
    struct arena *arena;
    const struct batch *batch;
    struct interner digests; /* the pairs of an order's id and a digest that the batch has used */
    uint32_t *test_ids;      /* by the batch's test number; NULL until a run is written */
};

/* These begin and end the transaction. The writer has a copy of `store`, handed back only on a commit. */
struct writer writer_begin(struct db *db, const struct import_state *store, const char *path);
bool writer_end(struct writer *writer, struct import_state *store, struct diag *diag);

/* The order under which a run of the batch is stored: its own, or another abbreviation of its commit. */
const char *writer_order_label(const struct writer *writer, const struct run *run);

/* A run that is about to be stored. */
struct new_run {
    struct batch_run content;
    int64_t machine, order, digest;
    bool is_copy; /* of a run that has been stored before, here or in another cache */
};

/* Inserts and counts the run, whatever is stored, and sets `last_run_id`. The run may be of any batch. */
void writer_insert_run(struct writer *writer, const struct new_run *new);

/* Adds what the new run says of its commit to the stored run; true if that changed anything. Where the two
 * differ, a file wins, but a copy from another cache does not. */
bool writer_add_commit(struct writer *writer, const struct new_run *new, int64_t run_id);

/* Fails the transaction because --merge is reject, and the run's order has another run. */
void writer_reject_run(struct writer *writer, const struct run *run);
