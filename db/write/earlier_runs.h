/* Private to db/: the stored runs that a new run repeats, corrects or replaces. A run's digest is a hash of
 * its results, and its meaning is its units and directions; see src/model/run_overlap.h. */
#pragma once

#include "db/write/writer.h"

/* The id of the stored run that has the new run's digest, or all of its results; else 0. An outdated run from
 * the same file is removed, or fails --merge reject. A run in other units changes `run->digest`. */
int64_t find_stored_copy(struct writer *writer, struct new_run *run);

/* For --merge replace: takes the new run's series, and their embedded profiles, out of the runs that earlier
 * imports left at its order. A run that is empty, or that the new run corrects, is removed whole. */
void replace_earlier_runs(struct writer *writer, const struct new_run *run);

/* For a batch that names its orders: removes the runs in which an earlier import of the same file pooled
 * those orders, under the file's name or by day. */
void remove_outdated_pooled_runs(struct writer *writer);
