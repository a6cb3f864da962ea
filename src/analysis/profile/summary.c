#include "src/analysis/profile/summary.h"

void profile_summarise(struct arena *arena, struct profile *profile, uint64_t *counts, size_t count)
{
    (void)arena;
    profile->summary.counts = count;
    for (size_t i = 0; i < count; i++) {
        profile->summary.total_count = saturated_sum(profile->summary.total_count, counts[i]);
        profile->summary.max_count = GREATER(profile->summary.max_count, counts[i]);
    }
}
