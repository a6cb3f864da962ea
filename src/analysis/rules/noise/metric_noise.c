#include "src/analysis/rules/noise/metric_noise.h"

#include <math.h>

#include "src/stats/robust.h"
#include "src/stats/run_effect.h"

enum {
    MIN_DEGREES = MIN_RUNS_PER_SIDE - 1,
    PRIOR_DEGREES = 5,    /* the weight of the typical noise of the other tests */
    SKEW_PRIOR_RUNS = 50, /* imagined runs of symmetric noise, beside the real runs */
};

static const double calm_scatter = 0.9; /* the median offset in a calm run, in standard deviations */

/* A row for each candidate, and a column for each run of the window. */
struct matrix {
    struct run_window window;
    double *rows, *effects; /* `effects` has one value for each column */
    size_t row_count;
    double lowest_effect, highest_effect; /* in the history */
};

static double *matrix_row(const struct matrix *matrix, size_t index)
{
    return matrix->rows + index * matrix->window.count;
}

static double median_in_range(struct arena *scratch, const double *row, struct index_range range)
{
    const struct segment present = copy_without_gaps(scratch, row, range);
    return select_median(present.values, present.count);
}

/* Fills a row with the logarithms of the runs' centres, worse up, less their median before current. Runs have
 * only their medians, so for another aggregate, current is moved to where that aggregate puts it. */
static void fill_row(struct arena *scratch, const struct candidates *all, const struct candidate *candidate,
                     double *row)
{
    const struct run_window *window = &all->window;
    const double worse = metric_worse_sign(candidate->series->metric);
    for (size_t i = 0; i < window->count; i++) {
        const double centre = candidate->series->centres[window->run_indexes[i]];
        row[i] = centre > 0 ? worse * log(centre) : NAN;
    }
    const double usual = median_in_range(scratch, row, (struct index_range){0, window->current.first});
    double correction = 0;
    if (all->criteria->aggregate != AGGREGATE_MEDIAN)
        correction = candidate->worsening - median_in_range(scratch, row, window->current) +
                     median_in_range(scratch, row, window->reference);
    for (size_t i = 0; i < window->count; i++)
        row[i] += (i >= window->current.first ? correction : 0) - usual;
}

static void estimate_run_effects_and_range(struct arena *arena, struct matrix *matrix)
{
    double *offsets = NEW(arena, double, matrix->row_count);
    for (size_t run = 0; run < matrix->window.count; run++) {
        size_t count = 0;
        for (size_t i = 0; i < matrix->row_count; i++)
            if (!isnan(matrix_row(matrix, i)[run]))
                offsets[count++] = matrix_row(matrix, i)[run];
        matrix->effects[run] = run_effect(offsets, count);
    }
    for (size_t run = 0; run < matrix->window.history.end; run++) {
        matrix->lowest_effect = fmin(matrix->lowest_effect, matrix->effects[run]);
        matrix->highest_effect = fmax(matrix->highest_effect, matrix->effects[run]);
    }
}

/* Subtracts the runs' effects from a row, scaled by its loading: how strongly the test has followed them. A
 * loading holds only for effects like those in the history. Beyond them, all tests move alike. */
static void remove_effects(struct arena *scratch, const struct matrix *matrix, double *row)
{
    const size_t length = matrix->window.history.end;
    double *own = NEW(scratch, double, length), *shared = NEW(scratch, double, length);
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        own[count] = row[i];
        shared[count] = matrix->effects[i];
        count += isnan(row[i] + matrix->effects[i]) ? 0 : 1;
    }
    const double loading = run_loading(scratch, own, shared, count, 1); /* too few runs to discard outliers */
    const double low = 2 * matrix->lowest_effect, high = 2 * matrix->highest_effect;
    for (size_t i = 0; i < matrix->window.count; i++)
        if (!isnan(matrix->effects[i]))
            row[i] -= matrix->effects[i] + (loading - 1) * clamp(matrix->effects[i], low, high);
}

static bool has_enough_runs(const struct series_noise *stats)
{
    return stats->degrees >= MIN_DEGREES && stats->current_runs && stats->reference_runs;
}

/* Removes the effects, if known, from each row, and adds an estimate for each series with enough runs. */
static void estimate_each_series(struct arena *arena, struct metric_noise *model, const struct matrix *matrix,
                                 const struct candidates *candidates)
{
    struct arena scratch = {0};
    model->estimates.items = NEW(arena, struct series_estimate, candidates->count);
    for (size_t i = 0; i < candidates->count; i++, arena_rewind(&scratch)) {
        const struct candidate *candidate = &candidates->items[i];
        if (model->effects.degrees)
            remove_effects(&scratch, matrix, matrix_row(matrix, i));
        const struct series_noise stats =
            estimate_series_noise(&scratch, &matrix->window, matrix_row(matrix, i),
                                  minimums_for_threshold(candidate->threshold), OUTLIERS_CAPPED);
        if (has_enough_runs(&stats))
            model->estimates.items[model->estimates.count++] = (struct series_estimate){candidate, stats};
    }
    arena_release(&scratch);
}

/* Returns metric_noise's `skew`: runs are more often slow by accident than fast, as only all tests show. */
static double estimate_skew(const struct metric_noise *model)
{
    double above = SKEW_PRIOR_RUNS, below = SKEW_PRIOR_RUNS;
    for (size_t i = 0; i < model->estimates.count; i++) {
        const struct series_noise *stats = &model->estimates.items[i].stats;
        const double variance = stats->noise * stats->noise;
        above += variance > 0 ? stats->above / variance : 0;
        below += variance > 0 ? stats->below / variance : 0;
    }
    return pow(above / below, 0.25);
}

static void shrink_noise_to_median(struct arena *arena, struct metric_noise *model)
{
    const size_t count = model->estimates.count, prior = MIN(count - 1, PRIOR_DEGREES);
    double *noises = NEW(arena, double, count);
    for (size_t i = 0; i < count; i++)
        noises[i] = model->estimates.items[i].stats.noise;
    const double typical = select_median(noises, count);
    for (size_t i = 0; i < count; i++) {
        struct series_noise *stats = &model->estimates.items[i].stats;
        const double min_noise = minimums_for_threshold(model->estimates.items[i].candidate->threshold).noise;
        const double squares =
            (double)stats->degrees * pow(stats->noise, 2) + (double)prior * pow(typical, 2);
        stats->degrees += prior;
        stats->noise = fmax(sqrt(squares / (double)stats->degrees), min_noise);
    }
}

/* Returns `scatter_ratio`, from the series with one current run; with more, the noise has their scatter. */
static double estimate_scatter_ratio(struct arena *arena, const struct metric_noise *model)
{
    double *sizes = NEW(arena, double, model->estimates.count);
    size_t count = 0;
    for (size_t i = 0; i < model->estimates.count; i++) {
        const struct series_noise *stats = &model->estimates.items[i].stats;
        if (stats->current_runs == 1 && !isnan(stats->latest))
            sizes[count++] = fabs(stats->current - stats->latest) / stats->noise;
    }
    return count >= MIN_RUN_EFFECT_TESTS ? fmax(select_median(sizes, count) / calm_scatter, 1) : 1;
}

struct metric_noise estimate_metric_noise(struct arena *arena, const struct candidates *candidates)
{
    struct matrix matrix = {.window = candidates->window, .row_count = candidates->count};
    struct metric_noise model = {0};
    if (matrix.window.count <= MIN_RUNS_PER_SIDE)
        return model;
    matrix.rows = NEW(arena, double, (matrix.row_count * matrix.window.count));
    matrix.effects = NEW(arena, double, matrix.window.count);
    struct arena scratch = {0};
    for (size_t i = 0; i < candidates->count; i++, arena_rewind(&scratch))
        fill_row(&scratch, candidates, &candidates->items[i], matrix_row(&matrix, i));
    arena_release(&scratch);
    estimate_run_effects_and_range(arena, &matrix);
    const struct minimums floors = minimums_for_threshold(expm1(candidates->log_threshold));
    const struct series_noise effects =
        estimate_series_noise(arena, &matrix.window, matrix.effects, floors, OUTLIERS_MAY_RECUR);
    model.effects = has_enough_runs(&effects) ? effects : model.effects;
    estimate_each_series(arena, &model, &matrix, candidates);
    if (!model.estimates.count)
        return model;
    model.skew = estimate_skew(&model);
    shrink_noise_to_median(arena, &model);
    model.scatter_ratio = estimate_scatter_ratio(arena, &model);
    return model;
}
