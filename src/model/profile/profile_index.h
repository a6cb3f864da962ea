/* The recordings of a machine's orders. */
#pragma once

#include "src/model/profile/profile_file.h"
#include "src/model/run_set.h"

/* Those of one pick, by test. */
struct profile_index VEC_OF(const struct profile_file_entry *);

/* The ones that have any of the `contents`. */
struct profile_index profile_index_at(struct arena *arena, struct run_set run_set, uint32_t contents);

/* The newest of this test; "" asks for one that is tied to none. NULL if there is none. */
const struct profile_file_entry *profile_index_find(const struct profile_index *profile_index,
                                                    const char *test);
