/* The recordings of a machine's orders. */
#ifndef BENCHTOP_RECORDED_H
#define BENCHTOP_RECORDED_H

#include "src/model/run_set.h"
#include "src/model/profile/profile_file.h"

/* Those of one pick, by test. */
struct recorded {
    const struct recording_entry **items;
    size_t count, capacity;
};

/* The ones that have any of the `contents`. */
struct recorded recorded_at(struct arena *arena, struct pick pick, uint32_t contents);

/* The newest of this test; "" asks for one that is tied to none. NULL if there is none. */
const struct recording_entry *recorded_for(const struct recorded *recorded, const char *test);

#endif
