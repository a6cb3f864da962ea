#include "src/analysis/rules/noise/metric_noise.h"

#include <math.h>

#include "src/stats/levels.h"
#include "src/stats/robust.h"
#include "src/stats/run_effect.h"

enum {
    MIN_DEGREES = MIN_RUNS_PER_SIDE - 1,
    PRIOR_DEGREES = 5, /* the weight of the typical noise of the other tests */
};

static const double calm_scatter = 0.9; /* the median offset in a calm run, in standard deviations */

/* A row for each candidate, and a column for each run of the window. */
struct matrix {
    const struct run_window *window;
    double *rows, *effects; /* `effects` has one value for each column */
    size_t row_count;
};

static double *matrix_row(const struct matrix *matrix, size_t index)
{
    return matrix->rows + index * matrix->window->count;
}

static double min_noise(double threshold)
{
    return minimums_for_threshold(expm1(threshold)).noise;
}

/* Fills a row with the logarithms of the runs' centres, worse up, less their median before current. */
static void fill_row(struct arena *scratch, const struct run_window *window, const struct series *series,
                     double *row)
{
    const double worse = metric_worse_sign(series->metric);
    for (size_t i = 0; i < window->count; i++) /* a loop of its own, so that the loads from memory overlap */
        row[i] = series->centres[window->run_indexes[i]];
    for (size_t i = 0; i < window->count; i++)
        row[i] = row[i] > 0 ? worse * log(row[i]) : NAN;
    const double usual = median_in_range(scratch, row, (struct index_range){0, window->current.first});
    for (size_t i = 0; i < window->count; i++)
        row[i] -= usual;
}

/* Gathers several columns in one pass over the rows, since they share a line of the processor's cache. */
static void estimate_run_effects(struct matrix *matrix)
{
    enum { COLUMNS_PER_PASS = 8 };
    struct arena scratch = {0};
    const size_t rows = matrix->row_count, columns = matrix->window->count;
    double *offsets = NEW(&scratch, double, (MIN(COLUMNS_PER_PASS, columns) * rows));
    for (size_t first = 0; first < columns; first += COLUMNS_PER_PASS) {
        const size_t width = MIN(COLUMNS_PER_PASS, columns - first);
        size_t counts[COLUMNS_PER_PASS] = {0};
        for (size_t row = 0; row < rows; row++)
            for (size_t i = 0; i < width; i++) {
                const double offset = matrix_row(matrix, row)[first + i];
                offsets[i * rows + counts[i]] = offset;
                counts[i] += isnan(offset) ? 0 : 1;
            }
        for (size_t i = 0; i < width; i++)
            matrix->effects[first + i] = run_effect(offsets + i * rows, counts[i]);
    }
    arena_release(&scratch);
}

/* Subtracts the runs' effects from a row, scaled by its loading: how strongly the test has followed them. */
static void remove_effects(struct arena *scratch, const struct matrix *matrix, double *row)
{
    const size_t length = matrix->window->history.end;
    double *own = NEW(scratch, double, length), *shared = NEW(scratch, double, length);
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        own[count] = row[i];
        shared[count] = matrix->effects[i];
        count += isnan(row[i] + matrix->effects[i]) ? 0 : 1;
    }
    const double loading = run_loading(scratch, own, shared, count, 1); /* too few runs to discard outliers */
    for (size_t i = 0; i < matrix->window->count; i++)
        if (!isnan(matrix->effects[i]))
            row[i] -= loading * matrix->effects[i];
}

/* Removes the effects, if known, from each row, and adds an estimate for each series with enough runs. */
static void estimate_each_series(struct arena *arena, struct metric_noise *model, const struct matrix *matrix,
                                 const struct candidates *candidates)
{
    const struct run_window *window = matrix->window;
    struct arena scratch = {0};
    model->estimates.items = NEW(arena, struct series_estimate, candidates->count);
    for (size_t i = 0; i < candidates->count; i++, arena_rewind(&scratch)) {
        struct candidate *candidate = &candidates->items[i];
        double *row = matrix_row(matrix, i);
        const double change = median_in_range(&scratch, row, window->current) -
                              median_in_range(&scratch, row, window->reference);
        if (model->effects.degrees)
            remove_effects(&scratch, matrix, row);
        const struct series_noise stats =
            estimate_series_noise(&scratch, window, row, min_noise(candidate->threshold));
        if (stats.degrees >= MIN_DEGREES)
            model->estimates.items[model->estimates.count++] = (struct series_estimate){
                candidate, stats, .shared_change = change - (stats.current - stats.reference)};
    }
    arena_release(&scratch);
}

static void shrink_noise_to_median(struct arena *arena, struct metric_noise *model)
{
    const size_t count = model->estimates.count, prior = MIN(count - 1, PRIOR_DEGREES);
    double *noises = NEW(arena, double, count);
    for (size_t i = 0; i < count; i++)
        noises[i] = model->estimates.items[i].stats.noise;
    model->typical_noise = select_median(noises, count);
    for (size_t i = 0; i < count; i++) {
        struct series_noise *stats = &model->estimates.items[i].stats;
        const double squares =
            (double)stats->degrees * pow(stats->noise, 2) + (double)prior * pow(model->typical_noise, 2);
        stats->degrees += prior;
        stats->noise = sqrt(squares / (double)stats->degrees);
    }
}

/* Returns `scatter_ratio`, from the series with one current run; with more, the noise has their scatter. */
static double estimate_scatter_ratio(struct arena *arena, const struct metric_noise *model)
{
    double *sizes = NEW(arena, double, model->estimates.count);
    size_t count = 0;
    for (size_t i = 0; i < model->estimates.count; i++) {
        const struct series_noise *stats = &model->estimates.items[i].stats;
        if (stats->current_runs == 1 && stats->history_runs)
            sizes[count++] = fabs(stats->current - stats->latest_level) / stats->noise;
    }
    return count >= MIN_RUN_EFFECT_TESTS ? fmax(select_median(sizes, count) / calm_scatter, 1) : 1;
}

struct metric_noise estimate_metric_noise(struct arena *arena, const struct candidates *candidates)
{
    const struct run_window *window = &candidates->window;
    struct matrix matrix = {window, .row_count = candidates->count};
    struct metric_noise model = {0};
    if (window->count <= MIN_RUNS_PER_SIDE)
        return model;
    matrix.rows = NEW(arena, double, (matrix.row_count * window->count));
    matrix.effects = NEW(arena, double, window->count);
    struct arena scratch = {0};
    for (size_t i = 0; i < candidates->count; i++, arena_rewind(&scratch))
        fill_row(&scratch, window, candidates->items[i].series, matrix_row(&matrix, i));
    arena_release(&scratch);
    estimate_run_effects(&matrix);
    const struct series_noise effects =
        estimate_series_noise(arena, window, matrix.effects, min_noise(candidates->threshold));
    model.effects = effects.degrees >= MIN_DEGREES ? effects : model.effects;
    estimate_each_series(arena, &model, &matrix, candidates);
    if (!model.estimates.count)
        return model;
    shrink_noise_to_median(arena, &model);
    model.scatter_ratio = estimate_scatter_ratio(arena, &model);
    return model;
}
