#include "src/layout/search/estimate_sizes.h"

#include "src/model/profile/counters.h"

enum { MEAN_SIZE = 384 };             /* bytes */
static const double FRAME_SIZE = 0.4; /* what any function takes, as a share of what a counter stands for */

/* By function; 0 without a record. A linker keeps all functions of a symbol together, called or not, so those
 * that are called share the counters of all. */
static const double *numbers_of_counters(struct arena *arena, const struct evidence *evidence)
{
    struct interner symbols = {0};
    uint32_t *symbol_numbers = NEW(arena, uint32_t, evidence->count),
             *sharers = NEW(arena, uint32_t, evidence->count);
    double *totals = NEW(arena, double, evidence->count), *numbers = NEW(arena, double, evidence->count);
    for (size_t i = 0; i < evidence->count; i++) {
        symbol_numbers[i] = intern(arena, &symbols, symbol_of(evidence->functions[i].name));
        sharers[symbol_numbers[i]]++;
    }
    for (size_t i = 0; evidence->profile && i < evidence->profile->functions.count; i++) {
        const struct function *record = &evidence->profile->functions.items[i];
        const int64_t symbol = interned(&symbols, symbol_of(record->name));
        if (symbol >= 0)
            totals[symbol] += record->counters->count;
    }
    for (size_t i = 0; i < evidence->count; i++)
        numbers[i] = totals[symbol_numbers[i]] / sharers[symbol_numbers[i]];
    return numbers;
}

/* Only ratios to the mean are used, as each kind of instrumentation has its own density of counters. So where
 * all functions have one counter, or no record, all get the mean size. */
const uint32_t *estimated_sizes(struct arena *arena, const struct evidence *evidence)
{
    const double *counters = numbers_of_counters(arena, evidence);
    double total = 0, known = 0;
    for (size_t i = 0; i < evidence->count; i++) {
        total += counters[i];
        known += counters[i] > 0;
    }
    uint32_t *sizes = NEW(arena, uint32_t, evidence->count);
    for (size_t i = 0; i < evidence->count; i++) {
        const double ratio = counters[i] > 0 ? (FRAME_SIZE + counters[i]) / (FRAME_SIZE + total / known) : 1;
        sizes[i] = 1 + (uint32_t)MIN(MEAN_SIZE * ratio, INT32_MAX);
    }
    return sizes;
}
