#include "ui/draw/thinning.h"

enum { MAX_WHOLE_SAMPLES = 16384, STRETCHES = 1024 };

struct thinned_samples thin_samples(struct arena *arena, const double *values, size_t count)
{
    /* An odd step takes both kinds of samples that alternate. */
    const size_t step = (count + MAX_WHOLE_SAMPLES - 1) / MAX_WHOLE_SAMPLES | 1,
                 length = count / STRETCHES + 1;
    struct thinned_samples kept = {0};
    for (size_t first = 0; first < count; first += length) {
        const size_t end = MIN(first + length, count);
        size_t lowest = first, highest = first;
        for (size_t i = first; i < end; i++) {
            lowest = values[i] < values[lowest] ? i : lowest;
            highest = values[i] > values[highest] ? i : highest;
        }
        for (size_t i = first; i < end; i++)
            if (i % step == 0 || i == lowest || i == highest)
                *PUSH(arena, &kept) = (struct chart_point){(double)i + 1, values[i], 0};
    }
    return kept;
}
