#include "src/measure/program/reported_times.h"

#include <math.h>

struct interner reported_times(struct arena *arena, const struct observations *observations)
{
    struct interner times = {0};
    for (size_t i = 0; i < observations->count; i++) {
        const struct observation *observation = &observations->items[i];
        if (text_equal(observation->metric->unit, "s") && isfinite(observation->value))
            intern(arena, &times,
                   arena_printf(arena, "%a %s\n%s", observation->value, observation->metric->name,
                                observation->test));
    }
    return times;
}

bool are_same_times(const struct interner *a, const struct interner *b)
{
    size_t shared = 0;
    for (size_t i = 0; i < a->keys.count; i++)
        shared += intern_find(b, a->keys.items[i].text) >= 0;
    return shared && shared == MIN(a->keys.count, b->keys.count);
}
