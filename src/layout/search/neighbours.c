#include "src/layout/search/neighbours.h"

enum { REACH = 8 }; /* calls before and after */

/* The nth call of a function renews about one in n of its companions, so that all its calls have a say. */
const struct companions *companions_of(struct arena *arena, const struct evidence *evidence)
{
    struct companions *companions = NEW(arena, struct companions, evidence->count);
    uint32_t *calls = NEW(arena, uint32_t, evidence->count);
    uint64_t draws = 0;
    for (size_t t = 0; t < evidence->traces.count; t++) {
        const struct temporal_trace *trace = &evidence->traces.items[t];
        for (size_t i = 0; i < trace->count; i++) {
            const uint32_t function = trace->functions[i], nth = ++calls[function];
            const size_t first = i - MIN(i, REACH), span = MIN(i + REACH + 1, trace->count) - first;
            for (uint32_t k = 0; k * nth < COMPANIONS; k++) {
                const uint64_t random = hash_word(0, ++draws);
                companions[function].functions[nth == 1 ? k : random % COMPANIONS] =
                    trace->functions[first + ((random >> 32) * span >> 32)];
            }
        }
    }
    return companions;
}
