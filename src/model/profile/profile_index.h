/* Finds the profile files that belong to a run set. */
#pragma once

#include "src/model/profile/profile_file.h"
#include "src/model/run_set.h"

/* The profile files of one run set, sorted by test, and then newest first. */
struct profile_index VEC_OF(const struct profile_file_entry *);

/* The run set's files that have any of the `contents`, a set of HAS_ flags. */
struct profile_index profile_index_at(struct arena *arena, struct run_set run_set, uint32_t contents);

/* The newest file of this test; "" asks for a file that is tied to no test. NULL if there is none. */
const struct profile_file_entry *profile_index_find(const struct profile_index *index, const char *test);
