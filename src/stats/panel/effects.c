#include "src/stats/panel/effects.h"

#include <math.h>
#include <string.h>

#include "src/stats/robust.h"
#include "src/stats/run_effect.h"

/* A float's ordinal is its place among all floats, counted from zero. This is the ordinal of infinity. */
enum { MAX_ORDINAL = 0x7f800000 };

static inline float float_of_ordinal(int64_t ordinal)
{
    const uint32_t bits = (uint32_t)(ordinal < 0 ? -ordinal : ordinal);
    float size;
    memcpy(&size, &bits, sizeof size);
    return ordinal < 0 ? -size : size;
}

/* Takes the four quarters of the values at once, since one comparison is too little work for an iteration. */
static inline size_t count_below(const float *values, size_t count, float limit)
{
    const size_t quarter = count / 4 / LANES * LANES;
    uint32_t below = 0;
    SIMD_LOOP(reduction(+ : below))
    for (size_t i = 0; i < quarter; i++)
        below += (uint32_t)((values[i] < limit) + (values[quarter + i] < limit) +
                            (values[2 * quarter + i] < limit) + (values[3 * quarter + i] < limit));
    SIMD_LOOP(reduction(+ : below))
    for (size_t i = 4 * quarter; i < count; i++)
        below += values[i] < limit;
    return below;
}

/* Bisects for a number that has the lower half of the values below it. Counting is vectorised, so some twenty
 * passes are several times as fast as quickselect. */
VECTORISED static float median_by_bisection(const float *values, size_t count)
{
    int64_t low = -MAX_ORDINAL, high = MAX_ORDINAL;
    size_t below_low = 0;
    while (below_low < count / 2 && high - low > 1) {
        const int64_t middle = low + (high - low) / 2;
        const size_t below = count_below(values, count, float_of_ordinal(middle));
        if (below > count / 2) {
            high = middle;
        } else {
            low = middle;
            below_low = below;
        }
    }
    const float split = float_of_ordinal(low);
    float lower = -INFINITY, upper = INFINITY;
    SIMD_LOOP(reduction(max : lower) reduction(min : upper))
    for (size_t i = 0; i < count; i++) {
        const float if_below = values[i] < split ? values[i] : -INFINITY;
        const float if_above = values[i] < split ? INFINITY : values[i];
        lower = MAX(lower, if_below);
        upper = MIN(upper, if_above);
    }
    return count % 2 || below_low < count / 2 ? upper : (lower + upper) / 2;
}

float panel_run_effect(const float *offsets, size_t count)
{
    return count >= MIN_RUN_EFFECT_TESTS ? median_by_bisection(offsets, count) : NAN;
}

/* What the loadings are fitted to: the differences between successive runs that have an effect. */
struct loading_sums {
    struct panel errors; /* the sizes of the series' differences, less the effects' */
    float products[MAX_PANEL_SERIES], squares;
};

static inline void add_difference(struct loading_sums *sums, const float *before, const float *after,
                                  float effect)
{
    float *errors = panel_run(sums->errors, sums->errors.run_count++), *products = sums->products;
    FOR_EACH_LANE(i, sums->errors.series_count) {
        errors[i] = fabsf(after[i] - before[i] - effect);
        products[i] += (after[i] - before[i]) * effect;
    }
    sums->squares += effect * effect;
}

VECTORISED static void fit_loadings(struct arena *scratch, struct panel panel, const float *effects,
                                    float *loadings)
{
    struct loading_sums sums = {.errors = panel_new(scratch, panel.series_count, panel.run_count)};
    sums.errors.run_count = 0;
    for (size_t run = 0, before = SIZE_MAX; run < panel.run_count; run++) {
        if (isnan(effects[run]))
            continue;
        if (before != SIZE_MAX)
            add_difference(&sums, panel_run(panel, before), panel_run(panel, run),
                           effects[run] - effects[before]);
        before = run;
    }
    float errors[MAX_PANEL_SERIES];
    panel_medians(scratch, sums.errors, errors);
    for (size_t i = 0; i < panel.series_count; i++)
        loadings[i] = (float)shrunk_loading(sums.products[i], sums.squares, loading_error_scale(errors[i]));
}

VECTORISED void panel_remove_effects(struct arena *scratch, struct panel panel, const float *effects,
                                     size_t fitted_runs)
{
    float loadings[MAX_PANEL_SERIES];
    fit_loadings(scratch, panel_part(panel, (struct index_range){0, fitted_runs}), effects, loadings);
    for (size_t run = 0; run < panel.run_count; run++) {
        const float effect = isnan(effects[run]) ? 0 : effects[run];
        float *values = panel_run(panel, run);
        FOR_EACH_LANE(i, panel.series_count)
            values[i] -= loadings[i] * effect;
    }
}
