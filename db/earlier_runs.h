/* Private to db/: the stored runs that a new run repeats, corrects or replaces. */
#ifndef BENCHTOP_DB_EARLIER_RUNS_H
#define BENCHTOP_DB_EARLIER_RUNS_H

#include "db/copy_stored.h"
#include "db/writer.h"
#include "src/model/overlap.h"

struct ids {
    int64_t *items;
    size_t count, capacity;
};

/* The first column of all rows. */
struct ids collect_ids(struct db *db, struct arena *arena, sqlite3_stmt *row);

struct batch_run stored_view(const struct stored_run *stored);

typedef bool run_relation(struct batch_run stored, struct batch_run fresh);

bool stored_run_is_related(struct db *db, int64_t id, run_relation *relation, struct batch_run fresh);

/* The newest of the order's runs with an id below `end` that has that relation to `fresh`; else 0. */
int64_t find_run(struct db *db, int64_t order, int64_t end, run_relation *relation, struct batch_run fresh);

/* The stored run that has all that the new run says; else 0. An outdated reading of the new run's file is
 * removed. If a run in other units has the digest, the new run gets another. */
int64_t find_stored_copy(struct writer *writer, struct new_run *run);

/* For --merge replace: takes the series of the new run out of the runs that earlier imports left at its
 * order. A run of which it is a correction goes whole. */
void replace_earlier_runs(struct writer *writer, const struct new_run *run);

/* For a batch that names its orders: removes a reading of its file that pooled them under the file's name,
 * or by day. */
void remove_pooled_reading(struct writer *writer);

#endif
