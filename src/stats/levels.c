/* The best path through a grid of levels, where each change of level has a price. It is found twice:
 * for normal noise, and then for the noise that the first path left, however skewed or split. */
#include "src/stats/levels.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "src/base/simd.h"
#include "src/stats/robust.h"
#include "src/stats/summary.h"

enum {
    CELLS_PER_DEVIATION = 4,
    REACH = 25 * CELLS_PER_DEVIATION, /* no value farther from a level speaks for it */
    GROUP = 4, /* levels that are advanced together, so that the compiler can use vectors */
    MIDDLE = REACH + GROUP,
    SPAN = 2 * MIDDLE + 1,
    POINTS = 256, /* to a unit of loss; whole numbers let a path be retraced exactly */
    MAX_CELLS = 1 << 14,
    BLUR_REACH = 9,
    SHORTEST_PRICED = 50, /* shorter series pay as much for a step as this length does */
};

static const double blur = 0.6;          /* deviations, over which a residual spreads */
static const double learned_share = 0.7; /* the rest of the noise is taken to be normal */
static const double plausible_loss = 3;  /* odds of 1 to 20 */

/* How many points a level gains by a value, which is none if the value is an outlier to it. */
struct gains {
    int32_t at[SPAN];        /* by MIDDLE + the level's cell - the value's */
    int32_t lowest, highest; /* of those differences, the range with any gain */
};

/* The series in cells, which are numbered from MIDDLE so that no level within reach is off the grid. */
struct grid {
    int32_t *cells, *path; /* by place */
    size_t count, height;
    double step_price;
    const double *support;
};

/* From successive differences, which steps hardly touch. For normal noise, their 60th percentile is
 * 1.19 deviations. */
static double noise_of(struct arena *scratch, const double *values, size_t count)
{
    double *differences = NEW(scratch, double, count);
    for (size_t i = 1; i < count; i++)
        differences[i - 1] = fabs(values[i] - values[i - 1]);
    return count > 1 ? select_nth(differences, count - 1, (count - 2) * 6 / 10) / 1.19 : 0;
}

/* Raises the noise if the grid would be too high. */
static struct grid grid_of(struct arena *scratch, const double *values, size_t count, double *noise)
{
    double low = values[0], high = values[0];
    for (size_t i = 1; i < count; i++) {
        low = MIN(low, values[i]);
        high = MAX(high, values[i]);
    }
    const double cell = fmax(*noise / CELLS_PER_DEVIATION, (high - low) / MAX_CELLS);
    struct grid grid = {.cells = NEW(scratch, int32_t, count),
                        .path = NEW(scratch, int32_t, count),
                        .count = count,
                        .height = (size_t)((high - low) / cell) + 1 + SPAN,
                        .step_price = 2 * log((double)MAX(count, SHORTEST_PRICED))};
    for (size_t i = 0; i < count; i++)
        grid.cells[i] = MIDDLE + (int32_t)((values[i] - low) / cell + 0.5);
    *noise = cell * CELLS_PER_DEVIATION;
    return grid;
}

static void set_gain(struct gains *gains, int32_t distance, double gain)
{
    gains->at[MIDDLE + distance] = (int32_t)(gain * POINTS);
    gains->lowest = MIN(gains->lowest, distance);
    gains->highest = MAX(gains->highest, distance);
}

static struct gains normal_gains(void)
{
    struct gains gains = {0};
    for (int32_t distance = 0; capped_loss((double)distance / CELLS_PER_DEVIATION) < OUTLIER_LOSS;
         distance++) {
        const double gain = OUTLIER_LOSS - capped_loss((double)distance / CELLS_PER_DEVIATION);
        set_gain(&gains, distance, gain);
        set_gain(&gains, -distance, gain);
    }
    return gains;
}

static int32_t gain_at(const struct gains *gains, int32_t distance)
{
    return distance >= -REACH && distance <= REACH ? gains->at[MIDDLE + distance] : 0;
}

static double support_at(const struct grid *grid, size_t place)
{
    return grid->support ? grid->support[place] : 0;
}

/* Takes each level's path one value on, or starts it afresh if that is better. Returns the best. */
static inline int32_t advance_levels(int32_t *restrict totals, const int32_t *restrict gains, int32_t count,
                                     int32_t fresh)
{
    int32_t bests[GROUP] = {0};
    for (const int32_t *end = gains + count; gains < end; gains += GROUP, totals += GROUP)
        for (size_t lane = 0; lane < GROUP; lane++) {
            totals[lane] = MAX(totals[lane], fresh) + gains[lane];
            bests[lane] = MAX(bests[lane], totals[lane]);
        }
    for (size_t lane = 1; lane < GROUP; lane++)
        bests[0] = MAX(bests[0], bests[lane]);
    return bests[0];
}

/* The best path up to a place. */
struct ending {
    int32_t total, cell;
    int32_t fresh; /* the total with which a level starts at the next place */
};

static void retrace(struct grid *grid, const struct gains *gains, const struct ending *endings)
{
    for (size_t place = grid->count; place > 0;) {
        struct ending rest = endings[place - 1];
        do {
            grid->path[--place] = rest.cell;
            rest.total -= gain_at(gains, rest.cell - grid->cells[place]);
        } while (place && rest.total != endings[place - 1].fresh);
    }
}

/* Levels to which a value is an outlier are left alone: their totals stand. */
VECTORISED static void find_path(struct arena *scratch, struct grid *grid, const struct gains *gains)
{
    int32_t *totals = NEW(scratch, int32_t, grid->height);
    struct ending *endings = NEW(scratch, struct ending, grid->count), best = {0};
    for (size_t place = 0; place < grid->count; place++) {
        const int32_t cell = grid->cells[place], low = (cell + gains->lowest) / GROUP * GROUP;
        const int32_t total = advance_levels(totals + low, gains->at + MIDDLE + low - cell,
                                             cell + gains->highest + 1 - low, best.fresh);
        if (total > best.total) {
            best.total = total;
            for (best.cell = totals[best.cell] == total ? best.cell : low; totals[best.cell] != total;)
                best.cell++;
        }
        if (place + 1 < grid->count)
            best.fresh = best.total - (int32_t)((grid->step_price - support_at(grid, place + 1)) * POINTS);
        endings[place] = best;
    }
    retrace(grid, gains, endings);
}

/* Of each residual with the next. Noise that lingers imitates steps. */
static double autocorrelation(struct arena *scratch, const struct grid *grid)
{
    double *residuals = NEW(scratch, double, grid->count), products = 0;
    for (size_t i = 0; i < grid->count; i++)
        residuals[i] = clamp((double)(grid->cells[i] - grid->path[i]) / CELLS_PER_DEVIATION, -2.5, 2.5);
    const double mean = mean_of(residuals, grid->count), squares = squared_deviations(residuals, grid->count);
    for (size_t i = 1; i < grid->count; i++)
        products += (residuals[i] - mean) * (residuals[i - 1] - mean);
    return squares > 0 ? products / squares : 0;
}

/* Adds `mass` around a distance, spread like `bell`, which is the right half of a curve. */
static void add_bell(double density[SPAN], int32_t centre, double mass, const double *bell, int32_t reach)
{
    for (int32_t at = MAX(centre - reach, -REACH); at <= MIN(centre + reach, REACH); at++)
        density[MIDDLE + at] += mass * bell[at < centre ? centre - at : at - centre];
}

static void make_bell(double *bell, int32_t reach, double deviations)
{
    const double width = deviations * CELLS_PER_DEVIATION;
    for (int32_t i = 0; i <= reach; i++)
        bell[i] = exp(-i * i / (2 * width * width)) / width;
}

static struct gains learned_gains(const struct grid *grid)
{
    double shares[SPAN] = {0}, density[SPAN] = {0}, bell[2 * BLUR_REACH + 1], peak = 0;
    for (size_t i = 0; i < grid->count; i++)
        if (abs(grid->path[i] - grid->cells[i]) <= REACH)
            shares[MIDDLE + grid->path[i] - grid->cells[i]] += learned_share / (double)grid->count;
    make_bell(bell, 2 * BLUR_REACH, 1);
    add_bell(density, 0, 1 - learned_share, bell, 2 * BLUR_REACH);
    make_bell(bell, BLUR_REACH, blur);
    for (int32_t distance = -REACH; distance <= REACH; distance++)
        if (shares[MIDDLE + distance] > 0)
            add_bell(density, distance, shares[MIDDLE + distance], bell, BLUR_REACH);
    for (size_t i = 0; i < SPAN; i++)
        peak = MAX(peak, density[i]);

    struct gains gains = {0};
    const double least = peak * exp(-OUTLIER_LOSS);
    for (int32_t distance = -REACH; distance <= REACH; distance++)
        if (density[MIDDLE + distance] > least)
            set_gain(&gains, distance, log(density[MIDDLE + distance] / least));
    return gains;
}

static struct level level_of(const double *values, size_t first, size_t end)
{
    return (struct level){first, end, median_of(values + first, end - first), first, first};
}

static void read_path(struct arena *arena, const struct grid *grid, const double *values, struct fit *fit)
{
    VEC(struct level) levels = {0};
    for (size_t first = 0, end = 0; first < grid->count; first = end) {
        while (end < grid->count && grid->path[end] == grid->path[first])
            end++;
        *PUSH(arena, &levels) = level_of(values, first, end);
    }
    fit->levels = levels.items;
    fit->count = levels.count;
}

static double gap_before(const struct level *level)
{
    return fabs(level->value - level[-1].value);
}

/* The closest pair first, so that many small steps can add up to one that counts. */
static void merge_close_levels(struct fit *fit, const double *values, double least_change)
{
    while (fit->count > 1) {
        struct level *closest = fit->levels + 1, *end = fit->levels + fit->count;
        for (struct level *level = closest; level < end; level++)
            closest = gap_before(level) < gap_before(closest) ? level : closest;
        if (gap_before(closest) >= least_change && gap_before(closest) > 0)
            return;
        closest[-1] = level_of(values, closest[-1].first, closest->end);
        memmove(closest, closest + 1, (size_t)(end - closest - 1) * sizeof *closest);
        fit->count--;
    }
}

/* The farthest place, going one way, to which the level's start can move at a plausible loss. */
static size_t blurred_start(const struct grid *grid, const struct gains *gains, const struct level *level,
                            int32_t way)
{
    const int32_t before = grid->path[level->first - 1], after = grid->path[level->first];
    const size_t limit = way < 0 ? level[-1].first + 1 : level->end - 1;
    size_t farthest = level->first;
    double loss = 0;
    for (size_t start = level->first; start != limit;) {
        const int32_t cell = grid->cells[way < 0 ? --start : start++];
        loss += (double)(way * (gain_at(gains, after - cell) - gain_at(gains, before - cell))) / POINTS;
        farthest = loss + support_at(grid, level->first) - support_at(grid, start) <= plausible_loss
                       ? start
                       : farthest;
    }
    return farthest;
}

struct floors floors_for(double threshold)
{
    return (struct floors){log1p(threshold), clamp(0.15 * threshold, 1e-6, 0.003)};
}

struct fit fit_levels(struct arena *scratch, const double *values, size_t count, struct floors floors,
                      const double *support)
{
    struct fit fit = {.noise = fmax(noise_of(scratch, values, count), floors.noise)};
    struct grid grid = grid_of(scratch, values, count, &fit.noise);
    struct gains gains = normal_gains();
    grid.support = support;
    find_path(scratch, &grid, &gains);

    grid.step_price *= 1 + 3 * clamp(autocorrelation(scratch, &grid), 0, 0.6);
    gains = learned_gains(&grid);
    find_path(scratch, &grid, &gains);

    read_path(scratch, &grid, values, &fit);
    merge_close_levels(&fit, values, floors.change);
    for (struct level *level = fit.levels + 1; level < fit.levels + fit.count; level++) {
        level->earliest = blurred_start(&grid, &gains, level, -1);
        level->latest = blurred_start(&grid, &gains, level, 1);
    }
    return fit;
}
