/* Private to db/: the part of write.c that a merge uses too. */
#pragma once

#include "db/write/writer.h"

/* Stores a batch. `digest` is NULL, or the digest to keep for the batch's one run, copied from a cache. */
void write_batch(struct writer *writer, const struct batch *batch, const int64_t *digest);
