/* Private to db/: the stored runs that a new run repeats, corrects or replaces. */
#pragma once

#include "db/write/writer.h"

/* The stored run that has all that the new run says; else 0. An outdated reading of the new run's file is
 * removed. If a run in other units has the digest, the new run gets another. */
int64_t find_stored_copy(struct writer *writer, struct new_run *run);

/* For --merge replace: takes the series of the new run out of the runs that earlier imports left at its
 * order. A run of which it is a correction goes whole. */
void replace_earlier_runs(struct writer *writer, const struct new_run *run);

/* For a batch that names its orders: removes a reading of its file that pooled them under the file's name,
 * or by day. */
void remove_pooled_reading(struct writer *writer);
