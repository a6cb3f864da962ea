/* Private to db/: a run's results, cut into vectors. */
#pragma once

#include "db/sql.h"

/* Copies that carry the cache's test ids, with each vector's items side by side. */
struct sorted_results {
    struct measurement *measurements;
    struct binary *binaries;
    size_t measurement_count, binary_count;
    size_t test_count, sample_count;
};

struct sorted_results sort_results(struct arena *arena, const struct results *results,
                                   const uint32_t *test_ids);
void write_results(struct db *db, struct arena *arena, int64_t machine, int64_t run,
                   const struct sorted_results *results);
