/* Private to db/: the part of write.c that a merge uses too. */
#pragma once

#include "db/write/writer.h"

/* Stores a batch. `digest` is NULL, except for a run copied from a cache, which is alone in its batch. */
void write_batch(struct writer *writer, const struct batch *batch, const int64_t *digest);
