/* From December 2021 to April 2025, NVBench took the spread of the cold CPU times around the GPU mean.
 * With means c and g, n samples and a true CPU deviation s, it reported
 *
 *     k = sqrt(s^2 + (c - g)^2 n / (n - 1)) / g
 *
 * in place of s / c. The file's version does not tell, but the figures do, and s can be recovered. */
#include <math.h>

#include "src/import/harnesses/nvbench/state.h"

#define CPU_NOISE "nv/cold/time/cpu/stdev/relative"

/* s^2 by the formula above. It cannot be negative if the formula was used. */
static double implied_variance(const struct state *state)
{
    const double c = nvbench_value(state, "nv/cold/time/cpu/mean"),
                 g = nvbench_value(state, "nv/cold/time/gpu/mean");
    const double n = nvbench_value(state, "nv/cold/sample_size"), k = nvbench_value(state, CPU_NOISE);
    return k * g * k * g - (c - g) * (c - g) * n / (n - 1);
}

double nvbench_repaired_noise(const struct state *state)
{
    return sqrt(implied_variance(state)) / nvbench_value(state, "nv/cold/time/cpu/mean");
}

bool nvbench_detect_wrong_timer(const struct nvbench *reader)
{
    const struct state *worst = NULL;
    double worst_excess = -INFINITY;
    for (size_t i = 0; i < reader->states.count; i++) {
        const struct state *state = &reader->states.items[i];
        /* The minimum was added four days after the fix. */
        if (nvbench_figure(state, "nv/cold/time/cpu/min") || implied_variance(state) < 0)
            return false;
        const double excess = nvbench_value(state, CPU_NOISE) - nvbench_repaired_noise(state);
        if (isfinite(excess) && excess > worst_excess) {
            worst = state;
            worst_excess = excess;
        }
    }
    if (worst)
        SINK_NOTICE(reader->harness.sink, WHOLE_FILE(reader->harness.source->path),
                    "CPU noise is probably inflated, as NVBench computed it from the GPU timer's mean until "
                    "April 2025; it is repaired here, for %.200s %.200s from %.2f%% to %.2f%%",
                    worst->benchmark, worst->name, 100 * nvbench_value(worst, CPU_NOISE),
                    100 * nvbench_repaired_noise(worst));
    return worst != NULL;
}
