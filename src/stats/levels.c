/* Values are rounded to the cells of a grid. A path gives each value a level, which is also a cell; it gains
 * score where the level is near the value, and pays a price for each change of level. The best path is found
 * twice: for normal noise, and then for the noise that the first path left, however skewed or split. */
#include "src/stats/levels.h"

#include <math.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "src/base/simd.h"
#include "src/stats/robust.h"

enum {
    CELLS_PER_DEVIATION = 8,
    MAX_DISTANCE = 25 * CELLS_PER_DEVIATION, /* in cells; a level gains nothing from a farther value */
    VECTOR_WIDTH = 8, /* levels that are updated together, so that the compiler can use vectors */
    ZERO_DISTANCE = MAX_DISTANCE + VECTOR_WIDTH,
    DISTANCE_COUNT = 2 * ZERO_DISTANCE + 1,
    SCORE_PER_LOSS = 256, /* whole-numbered scores let a path be traced back exactly */
    MAX_CELLS = 1 << 15,
    KERNEL_RADIUS = 5 * CELLS_PER_DEVIATION / 2, /* in cells */
    KERNEL_LENGTH = (2 * KERNEL_RADIUS + VECTOR_WIDTH) / VECTOR_WIDTH * VECTOR_WIDTH,
    LINGERING_LAG = 4,      /* values this far apart are taken to have independent noise */
    MIN_PRICED_LENGTH = 50, /* shorter series pay as much for a step as this length does */
};

static const double kernel_width = 0.7;           /* for smoothing residuals, in standard deviations */
static const double learnt_share = 0.7;           /* the rest of the noise is taken to be normal */
static const double max_lingering_deviations = 6; /* a larger difference is a step or an outlier */

/* The score that a level gains from a value, by their distance. An outlier gives no gain. */
struct gains {
    int32_t at[DISTANCE_COUNT]; /* by ZERO_DISTANCE + the level's cell - the value's cell */
    int32_t lowest, highest;    /* the range of distances with any gain */
};

/* The series, rounded to cells. Cells start at ZERO_DISTANCE, so that all nearby levels are on the grid. */
struct grid {
    int32_t *cells, *path; /* for each value: its own cell, and the cell of its level */
    size_t count, height;
    double step_price;     /* the loss for each change of level */
    const double *support; /* as for fit_levels() */
};

/* For normal noise, the differences from the 45th to the 75th percentile average 1.2 deviations. One new
 * value moves their mean less than it can move a single percentile. */
double estimate_noise(struct arena *scratch, const double *values, size_t count)
{
    if (count < 2)
        return 0;
    double *differences = NEW(scratch, double, count), sum = 0, summed = 0;
    for (size_t i = 1; i < count; i++)
        differences[i - 1] = fabs(values[i] - values[i - 1]);
    const double low = select_nth(differences, count - 1, (count - 2) * 45 / 100),
                 high = select_nth(differences, count - 1, (count - 2) * 75 / 100);
    for (size_t i = 0; i + 1 < count; i++) {
        const double weight = (differences[i] >= low) & (differences[i] <= high);
        sum += weight * differences[i];
        summed += weight;
    }
    return sum / summed / 1.2;
}

/* Rounds the values to cells, and prices a step. Raises `noise` if there would be more than MAX_CELLS. */
static struct grid make_grid(struct arena *scratch, const double *values, size_t count, double *noise)
{
    double low = values[0], high = values[0];
    for (size_t i = 1; i < count; i++) {
        low = MIN(low, values[i]);
        high = MAX(high, values[i]);
    }
    const double cell = fmax(*noise / CELLS_PER_DEVIATION, (high - low) / MAX_CELLS);
    low = values[0] - ceil((values[0] - low) / cell) * cell; /* a new minimum must not shift the cells */
    struct grid grid = {.cells = NEW(scratch, int32_t, count),
                        .path = NEW(scratch, int32_t, count),
                        .count = count,
                        .height = (size_t)((high - low) / cell) + 1 + DISTANCE_COUNT,
                        .step_price = 2 * log((double)MAX(count, MIN_PRICED_LENGTH))};
    for (size_t i = 0; i < count; i++)
        grid.cells[i] = ZERO_DISTANCE + (int32_t)((values[i] - low) / cell + 0.5);
    *noise = cell * CELLS_PER_DEVIATION;
    return grid;
}

static void set_gain(struct gains *gains, int32_t distance, double gain)
{
    gains->at[ZERO_DISTANCE + distance] = (int32_t)(gain * SCORE_PER_LOSS);
    gains->lowest = MIN(gains->lowest, distance);
    gains->highest = MAX(gains->highest, distance);
}

/* What all fits share. make_constants() fills it in, once. */
static struct {
    struct gains normal_gains;
    double normal_density[DISTANCE_COUNT]; /* the share of the noise that is taken to be normal */
    double kernel[KERNEL_LENGTH];          /* centred on KERNEL_RADIUS, and padded with zeros */
} constants;

static double normal_curve(int32_t distance, double deviations)
{
    const double width = deviations * CELLS_PER_DEVIATION;
    return exp(-distance * distance / (2 * width * width)) / width;
}

static void make_constants(void)
{
    for (int32_t distance = 0; capped_loss((double)distance / CELLS_PER_DEVIATION) < OUTLIER_LOSS;
         distance++) {
        const double gain = OUTLIER_LOSS - capped_loss((double)distance / CELLS_PER_DEVIATION);
        set_gain(&constants.normal_gains, distance, gain);
        set_gain(&constants.normal_gains, -distance, gain);
    }
    for (int32_t distance = -2 * KERNEL_RADIUS; distance <= 2 * KERNEL_RADIUS; distance++)
        constants.normal_density[ZERO_DISTANCE + distance] = (1 - learnt_share) * normal_curve(distance, 1);
    for (int32_t distance = -KERNEL_RADIUS; distance <= KERNEL_RADIUS; distance++)
        constants.kernel[KERNEL_RADIUS + distance] = normal_curve(distance, kernel_width);
}

static int32_t gain_at(const struct gains *gains, int32_t distance)
{
    return distance >= -MAX_DISTANCE && distance <= MAX_DISTANCE ? gains->at[ZERO_DISTANCE + distance] : 0;
}

static double support_at(const struct grid *grid, size_t index)
{
    return grid->support ? grid->support[index] : 0;
}

static bool is_certain_step(const struct grid *grid, size_t index)
{
    return support_at(grid, index) == CERTAIN_STEP;
}

/* Extends each level's path by one value, from `restart` if that score is higher. Returns the best score. */
static inline int32_t extend_paths(int32_t *restrict scores, const int32_t *restrict gains, int32_t count,
                                   int32_t restart)
{
    int32_t bests[VECTOR_WIDTH] = {0};
    for (const int32_t *end = gains + count; gains < end; gains += VECTOR_WIDTH, scores += VECTOR_WIDTH)
        for (size_t lane = 0; lane < VECTOR_WIDTH; lane++) {
            scores[lane] = MAX(scores[lane], restart) + gains[lane];
            bests[lane] = MAX(bests[lane], scores[lane]);
        }
    int32_t best = 0;
    for (size_t lane = 0; lane < VECTOR_WIDTH; lane++)
        best = MAX(best, bests[lane]);
    return best;
}

/* The end of the best path up to an index. */
struct path_end {
    int32_t score, cell;
    int32_t restart; /* the score with which a new level starts at the next index */
};

/* Fills in `grid->path`, from the last value to the first. */
static void trace_back(struct grid *grid, const struct gains *gains, const struct path_end *ends)
{
    for (size_t index = grid->count; index > 0;) {
        struct path_end rest = ends[index - 1];
        do {
            grid->path[--index] = rest.cell;
            rest.score -= gain_at(gains, rest.cell - grid->cells[index]);
        } while (index && rest.score != ends[index - 1].restart);
    }
}

/* Fills in `ends` by the Viterbi algorithm. An outlier to a level leaves that level's score alone. This calls
 * nothing: GCC may leave the wide registers in use across a call, which slows all later arithmetic. */
VECTORISED static void find_path_ends(const struct grid *grid, const struct gains *gains, int32_t *scores,
                                      struct path_end *ends)
{
    struct path_end best = {0};
    /* The highest restart so far: a level may start where a step is cheap, although its first values are
     * outliers. */
    int32_t best_restart = 0;
    for (size_t index = 0; index < grid->count; index++) {
        const int32_t cell = grid->cells[index], low = (cell + gains->lowest) / VECTOR_WIDTH * VECTOR_WIDTH;
        const int32_t score = extend_paths(scores + low, gains->at + ZERO_DISTANCE + low - cell,
                                           cell + gains->highest + 1 - low, best_restart);
        if (score > best.score) {
            best.score = score;
            for (best.cell = scores[best.cell] == score ? best.cell : low; scores[best.cell] != score;)
                best.cell++;
        }
        if (index + 1 < grid->count)
            best.restart = best.score -
                           (int32_t)(MAX(grid->step_price - support_at(grid, index + 1), 0) * SCORE_PER_LOSS);
        best_restart = MAX(best_restart, best.restart);
        ends[index] = best;
    }
}

/* Fills in `grid->path`. */
static void find_best_path(struct arena *scratch, struct grid *grid, const struct gains *gains)
{
    struct path_end *ends = NEW(scratch, struct path_end, grid->count);
    find_path_ends(grid, gains, NEW(scratch, int32_t, grid->height), ends);
    trace_back(grid, gains, ends);
}

/* The mean square of the differences between values `lag` apart. A difference counts less the larger it is,
 * and not at all from `reach` on, so that clear steps and outliers have no effect. */
static double variogram(const double *values, size_t count, size_t lag, double reach)
{
    double squares = 0, weights = 0;
    for (size_t i = lag; i < count; i++) {
        const double square = (values[i] - values[i - lag]) * (values[i] - values[i - lag]);
        const double weight = clamp(1 - square / (reach * reach), 0, 1);
        squares += weight * square;
        weights += weight;
    }
    return weights > 0 ? squares / weights : 0;
}

/* The share of the noise that lingers from one value to the next, and so imitates steps. It is estimated
 * without a path: a step that the path has or lacks would otherwise decide the price of all steps. About
 * one standard error is taken off, so that a short series does not pay for chance. */
static double lingering_share(const double *values, size_t count, double noise)
{
    const double reach = max_lingering_deviations * noise;
    const double near = variogram(values, count, 1, reach),
                 far = variogram(values, count, LINGERING_LAG, reach);
    return far > near ? fmax(1 - near / far - 1 / sqrt((double)count), 0) : 0;
}

/* Adds the kernel, scaled by `mass`, from `density` on. */
VECTORISED static void add_kernel(double *restrict density, double mass)
{
    for (size_t i = 0; i < KERNEL_LENGTH; i++)
        density[i] += mass * constants.kernel[i];
}

/* The gains for the noise that the grid's path has left, by a kernel density estimate of the residuals. */
static struct gains learnt_gains(const struct grid *grid)
{
    double shares[DISTANCE_COUNT] = {0}, padded[DISTANCE_COUNT + 2 * KERNEL_LENGTH] = {0}, peak = 0;
    double *density =
        memcpy(padded + KERNEL_LENGTH, constants.normal_density, sizeof constants.normal_density);
    int32_t lowest = -KERNEL_RADIUS, highest = KERNEL_RADIUS; /* no density lies a radius beyond these */
    for (size_t i = 0; i < grid->count; i++) {
        const int32_t distance = grid->path[i] - grid->cells[i];
        if (abs(distance) > MAX_DISTANCE)
            continue;
        shares[ZERO_DISTANCE + distance] += learnt_share / (double)grid->count;
        lowest = MIN(lowest, distance);
        highest = MAX(highest, distance);
    }
    for (int32_t distance = lowest; distance <= highest; distance++)
        if (shares[ZERO_DISTANCE + distance] > 0)
            add_kernel(density + ZERO_DISTANCE + distance - KERNEL_RADIUS, shares[ZERO_DISTANCE + distance]);
    lowest = MAX(lowest - KERNEL_RADIUS, -MAX_DISTANCE);
    highest = MIN(highest + KERNEL_RADIUS, MAX_DISTANCE);
    for (int32_t distance = lowest; distance <= highest; distance++)
        peak = MAX(peak, density[ZERO_DISTANCE + distance]);

    struct gains gains = {0};
    const double min_density = peak * exp(-OUTLIER_LOSS);
    for (int32_t distance = lowest; distance <= highest; distance++)
        if (density[ZERO_DISTANCE + distance] > min_density)
            set_gain(&gains, distance, log(density[ZERO_DISTANCE + distance] / min_density));
    return gains;
}

static struct level make_level(const double *values, size_t first, size_t end, bool is_certain)
{
    return (struct level){first, end, median_of(values + first, end - first), first, first, is_certain};
}

static void set_levels_from_path(struct arena *arena, const struct grid *grid, const double *values,
                                 struct level_fit *fit)
{
    VEC(struct level) levels = {0};
    for (size_t first = 0, end = 1; first < grid->count; first = end++) {
        while (end < grid->count && grid->path[end] == grid->path[first] && !is_certain_step(grid, end))
            end++;
        *PUSH(arena, &levels) = make_level(values, first, end, is_certain_step(grid, first));
    }
    fit->levels = levels.items;
    fit->count = levels.count;
}

/* Infinite for a certain step, which is never merged. */
static double gap_before(const struct level *level)
{
    return level->is_certain ? INFINITY : fabs(level->value - level[-1].value);
}

/* Merges neighbours that differ by less than `min_change`. The closest pair goes first, so that many small
 * steps can add up to a step that counts. */
static void merge_close_levels(struct level_fit *fit, const double *values, double min_change)
{
    while (fit->count > 1) {
        struct level *closest = fit->levels + 1, *end = fit->levels + fit->count;
        for (struct level *level = closest; level < end; level++)
            closest = gap_before(level) < gap_before(closest) ? level : closest;
        if (gap_before(closest) >= min_change && gap_before(closest) > 0)
            return;
        closest[-1] = make_level(values, closest[-1].first, closest->end, closest[-1].is_certain);
        memmove(closest, closest + 1, (size_t)(end - closest - 1) * sizeof *closest);
        fit->count--;
    }
}

/* The farthest index, in the `direction` -1 or 1, to which the level's start can move at a plausible loss. */
static size_t farthest_plausible_start(const struct grid *grid, const struct gains *gains,
                                       const struct level *level, int32_t direction)
{
    const int32_t before = grid->path[level->first - 1], after = grid->path[level->first];
    const size_t limit = direction < 0 ? level[-1].first + 1 : level->end - 1;
    size_t farthest = level->first;
    double loss = 0;
    for (size_t start = level->first; start != limit;) {
        const int32_t cell = grid->cells[direction < 0 ? --start : start++];
        loss += (double)(direction * (gain_at(gains, after - cell) - gain_at(gains, before - cell))) /
                SCORE_PER_LOSS;
        farthest = loss + support_at(grid, level->first) - support_at(grid, start) <= MAX_PLAUSIBLE_LOSS
                       ? start
                       : farthest;
    }
    return farthest;
}

struct minimums minimums_for_threshold(double threshold)
{
    return (struct minimums){log1p(threshold), clamp(0.15 * threshold, 1e-6, 0.003)};
}

struct level_fit fit_levels(struct arena *scratch, const double *values, size_t count,
                            struct minimums minimums, const double *support)
{
    struct level_fit fit = {.noise = fmax(estimate_noise(scratch, values, count), minimums.noise)};
    struct grid grid = make_grid(scratch, values, count, &fit.noise);
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_constants);
    grid.support = support;
    find_best_path(scratch, &grid, &constants.normal_gains);

    grid.step_price *= 1 + 2 * MIN(lingering_share(values, count, fit.noise), 0.6);
    const struct gains gains = learnt_gains(&grid);
    find_best_path(scratch, &grid, &gains);

    set_levels_from_path(scratch, &grid, values, &fit);
    merge_close_levels(&fit, values, minimums.change);
    for (struct level *level = fit.levels + 1; level < fit.levels + fit.count; level++) {
        if (level->is_certain)
            continue;
        level->earliest = farthest_plausible_start(&grid, &gains, level, -1);
        level->latest = farthest_plausible_start(&grid, &gains, level, 1);
    }
    return fit;
}
