#include "src/stats/run_effect.h"

#include <math.h>

#include "src/stats/robust.h"

static const double loading_spread = 0.3; /* the standard deviation among tests, around 1 */
static const double max_loading = 3, min_error = 0.001;

double run_effect(double *offsets, size_t count)
{
    return count >= MIN_RUN_EFFECT_TESTS ? select_median(offsets, count) : NAN;
}

double loading_error_scale(double median_error)
{
    const double scale = DEVIATIONS_PER_MAD * median_error;
    return scale > min_error ? scale : min_error;
}

double shrunk_loading(double products, double squares, double error_scale)
{
    const double prior = pow(error_scale / loading_spread, 2);
    return clamp((prior + products) / (prior + squares), 0, max_loading);
}

double run_loading(struct arena *scratch, const double *values, const double *effects, size_t count,
                   size_t solves)
{
    double *errors = NEW(scratch, double, count), loading = 1;
    for (size_t solve = 0; count > 1 && solve < solves; solve++) {
        for (size_t i = 1; i < count; i++)
            errors[i - 1] = fabs(values[i] - values[i - 1] - loading * (effects[i] - effects[i - 1]));
        const double scale = loading_error_scale(select_median(errors, count - 1));
        double products = 0, squares = 0;
        for (size_t i = 1; i < count; i++) {
            const double value = values[i] - values[i - 1], effect = effects[i] - effects[i - 1];
            const double error = (value - loading * effect) / scale,
                         weight = solve ? 1 / (1 + error * error / 4) : 1;
            products += weight * value * effect;
            squares += weight * effect * effect;
        }
        loading = shrunk_loading(products, squares, scale);
    }
    return loading;
}
