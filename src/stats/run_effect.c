#include "src/stats/run_effect.h"

#include <math.h>

#include "src/stats/robust.h"

static const double loading_spread = 0.3; /* the standard deviation among tests, around 1 */
static const double max_loading = 3, min_error = 0.001;

double run_effect(double *offsets, size_t count)
{
    return count >= MIN_RUN_EFFECT_TESTS ? select_median(offsets, count) : NAN;
}

/* Fits a slope through successive differences, which a step affects only once. The slope is shrunk towards 1
 * where the effects say little. */
double run_loading(struct arena *scratch, const double *values, const double *effects, size_t count,
                   size_t solves)
{
    double *errors = NEW(scratch, double, count), loading = 1;
    for (size_t solve = 0; count > 1 && solve < solves; solve++) {
        for (size_t i = 1; i < count; i++)
            errors[i - 1] = values[i] - values[i - 1] - loading * (effects[i] - effects[i - 1]);
        const double scale = fmax(robust_deviation(errors, count - 1, 0), min_error);
        double products = pow(scale / loading_spread, 2), squares = products;
        for (size_t i = 1; i < count; i++) {
            const double value = values[i] - values[i - 1], effect = effects[i] - effects[i - 1];
            const double error = (value - loading * effect) / scale,
                         weight = solve ? 1 / (1 + error * error / 4) : 1;
            products += weight * value * effect;
            squares += weight * effect * effect;
        }
        loading = clamp(products / squares, 0, max_loading);
    }
    return loading;
}
