#include "src/layout/estimate.h"

#include "src/model/counters.h"

enum { MEAN_SIZE = 384 };             /* bytes */
static const double FRAME_SIZE = 0.4; /* what any function takes, as a share of what a counter stands for */

/* By function: the most that a record of its name has, or 0. */
static const uint32_t *numbers_of_counters(struct arena *arena, const struct evidence *evidence)
{
    struct interner names = {0};
    uint32_t *name_of = NEW(arena, uint32_t, evidence->count),
             *numbers = NEW(arena, uint32_t, evidence->count),
             *by_name = NEW(arena, uint32_t, evidence->count);
    for (size_t i = 0; i < evidence->count; i++)
        name_of[i] = intern(arena, &names, evidence->functions[i].name);
    for (size_t i = 0; evidence->profile && i < evidence->profile->functions.count; i++) {
        const struct function *record = &evidence->profile->functions.items[i];
        const int64_t name = interned(&names, record->name);
        if (name >= 0)
            by_name[name] = GREATER(by_name[name], record->counters->count);
    }
    for (size_t i = 0; i < evidence->count; i++)
        numbers[i] = by_name[name_of[i]];
    return numbers;
}

/* Only ratios to the mean are used, as each kind of instrumentation has its own density of counters. So where
 * all functions have one counter, or no record, all get the mean size. */
const uint32_t *estimated_sizes(struct arena *arena, const struct evidence *evidence)
{
    const uint32_t *counters = numbers_of_counters(arena, evidence);
    double total = 0, known = 0;
    for (size_t i = 0; i < evidence->count; i++) {
        total += counters[i];
        known += counters[i] > 0;
    }
    uint32_t *sizes = NEW(arena, uint32_t, evidence->count);
    for (size_t i = 0; i < evidence->count; i++) {
        const double ratio = counters[i] ? (FRAME_SIZE + counters[i]) / (FRAME_SIZE + total / known) : 1;
        sizes[i] = 1 + (uint32_t)LESSER(MEAN_SIZE * ratio, INT32_MAX);
    }
    return sizes;
}
