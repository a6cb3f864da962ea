#include "src/stats/joint_fit.h"

#include <math.h>
#include <stdatomic.h>

#include "src/base/parallel.h"
#include "src/stats/peers.h"
#include "src/stats/robust.h"
#include "src/stats/run_effect.h"

enum { LOADING_SOLVES = 3, SHARED_STEP_RADIUS = 4 };
enum { VALUES_PER_CHUNK = 1 << 16 }; /* a few milliseconds of work */

/* A lasting run effect counts from this size even under a higher threshold: it may be half a larger step. */
static const double min_lasting_effect = 0.02;
static const double max_support = 4; /* caps step_support() at about half the price of a step */

/* What has been learnt of one series: its run_loading(), and the standard deviation of its noise. */
struct noise_model {
    double loading, noise;
};

struct joint_fit {
    struct arena *arena;
    struct fitted_series *series;
    struct noise_model *models;
    size_t count, point_count;  /* `count` is the number of series; a "row" is the index of one */
    struct residuals residuals; /* until they are standardised, each value's offset from its level */
    double *effects;            /* the run effect at each point; in the end, only its transient part */
    atomic_size_t *steps;       /* for each point, how many series have a step there */
    atomic_size_t step_count;   /* the sum of `steps`, apart from steps of the run effect */
    size_t stage, item;         /* the next work: an index of `stages`, and one of that stage's items */
    pthread_mutex_t arena_lock;
};

/* A series without its gaps: each value, with its run effect and its point. */
struct dense {
    double *values, *effects;
    size_t *points, count;
};

static struct dense without_gaps(struct arena *scratch, const struct joint_fit *joint, const double *values)
{
    struct dense dense = {NEW(scratch, double, joint->point_count), NEW(scratch, double, joint->point_count),
                          NEW(scratch, size_t, joint->point_count), 0};
    for (size_t point = 0; point < joint->point_count; point++) {
        dense.values[dense.count] = values[point];
        dense.effects[dense.count] = isnan(joint->effects[point]) ? 0 : joint->effects[point];
        dense.points[dense.count] = point;
        dense.count += isnan(values[point]) ? 0 : 1;
    }
    return dense;
}

/* Stores the series' offsets from its median as its first residuals. */
static void subtract_median(struct joint_fit *joint, struct arena *scratch, size_t row)
{
    const struct dense dense = without_gaps(scratch, joint, joint->series[row].values);
    const double median = median_of(dense.values, dense.count);
    float *offsets = residuals_row(&joint->residuals, row);
    for (size_t i = 0; i < dense.count; i++)
        offsets[dense.points[i]] = (float)(dense.values[i] - median);
}

/* Sets the point's effect from the residuals, and clears its steps, which subtract_levels() counts again. */
static void estimate_run_effect(struct joint_fit *joint, struct arena *scratch, size_t point)
{
    double *offsets = NEW(scratch, double, joint->count);
    size_t count = 0;
    for (size_t row = 0; row < joint->count; row++)
        if (!isnan(joint->series[row].values[point]))
            offsets[count++] = residuals_row(&joint->residuals, row)[point];
    joint->effects[point] = run_effect(offsets, count);
    joint->step_count -= joint->steps[point];
    joint->steps[point] = 0;
}

/* Fits levels to a series without its run effects. Stores the series' noise model and its offsets from the
 * levels, and adds its steps to the counts. */
static void subtract_levels(struct joint_fit *joint, struct arena *scratch, size_t row)
{
    struct noise_model *model = &joint->models[row];
    const struct dense dense = without_gaps(scratch, joint, joint->series[row].values);
    model->loading = run_loading(scratch, dense.values, dense.effects, dense.count, LOADING_SOLVES);
    double *corrected = NEW(scratch, double, dense.count);
    for (size_t i = 0; i < dense.count; i++)
        corrected[i] = dense.values[i] - model->loading * dense.effects[i];
    const struct level_fit fit = fit_levels(scratch, corrected, dense.count, joint->series[row].floors, NULL);
    float *offsets = residuals_row(&joint->residuals, row);
    for (const struct level *level = fit.levels; level < fit.levels + fit.count; level++)
        for (size_t i = level->first; i < level->end; i++)
            offsets[dense.points[i]] = (float)(dense.values[i] - level->value);
    for (size_t i = 1; i < fit.count; i++)
        joint->steps[dense.points[fit.levels[i].first]]++;
    joint->step_count += fit.count - 1;
    model->noise = fit.noise;
}

/* Removes the run effects from a series' residuals, and divides the rest by the series' noise. */
static void standardise_residuals(struct joint_fit *joint, struct arena *scratch, size_t row)
{
    const struct noise_model *model = &joint->models[row];
    const struct dense dense = without_gaps(scratch, joint, joint->series[row].values);
    float *residuals = residuals_row(&joint->residuals, row);
    for (size_t i = 0; i < dense.count; i++)
        residuals[dense.points[i]] =
            (float)((residuals[dense.points[i]] - model->loading * dense.effects[i]) / model->noise);
}

/* Counts a step of the run effect as a step of every series. That step was removed before the series' own
 * steps were counted, so the steps near it are artefacts of the removal, and are dropped. */
static void count_shared_step(struct joint_fit *joint, size_t point)
{
    for (size_t near = point - MIN(point, SHARED_STEP_RADIUS);
         near <= point + SHARED_STEP_RADIUS && near < joint->point_count; near++) {
        joint->step_count -= MIN(joint->steps[near], joint->step_count);
        joint->steps[near] = near == point ? joint->count : 0;
    }
}

/* Leaves only the transient part in `effects`: the lasting part is a real change, which every series keeps.
 * Passes each step of the lasting part to count_shared_step(). */
static void remove_lasting_effects(struct joint_fit *joint, struct arena *scratch, size_t unused)
{
    (void)unused;
    const struct dense dense = without_gaps(scratch, joint, joint->effects);
    if (!dense.count)
        return;
    struct minimums minimums = joint->series->floors;
    for (size_t i = 1; i < joint->count; i++)
        minimums = joint->series[i].floors.change < minimums.change ? joint->series[i].floors : minimums;
    minimums.change = fmin(minimums.change, min_lasting_effect);
    const struct level_fit fit = fit_levels(scratch, dense.values, dense.count, minimums, NULL);
    const struct transitions transitions = find_transitions(scratch, dense.values, &fit);
    for (size_t i = 0; i < transitions.count; i++)
        if (!transitions.items[i].is_drift)
            count_shared_step(joint, dense.points[transitions.items[i].first]);
    for (size_t i = 0, current = 0; i < dense.count; i++) {
        current += current + 1 < transitions.count && i >= transitions.items[current + 1].first;
        joint->effects[dense.points[i]] -=
            transitions.count ? transition_value(&transitions.items[current], i) : fit.levels->value;
    }
}

/* A series' values, less its run effects and the noise that its peers predict. */
static struct dense without_shared_noise(struct arena *scratch, const struct joint_fit *joint, size_t row)
{
    const struct noise_model *model = &joint->models[row];
    const struct peers peers =
        joint->count >= MIN_RUN_EFFECT_TESTS ? peers_fit(&joint->residuals, row) : (struct peers){0};
    const struct dense dense = without_gaps(scratch, joint, joint->series[row].values);
    for (size_t i = 0; i < dense.count; i++)
        dense.values[i] -=
            model->loading * dense.effects[i] + model->noise * peers_predict(&peers, dense.points[i]);
    return dense;
}

/* For fit_levels(): how much the steps of other series at this point raise the log odds of a step here. One
 * commit often changes several tests. */
static double step_support(const struct joint_fit *joint, size_t point)
{
    const double average = 1 + (double)joint->step_count / (double)joint->point_count;
    return fmin(2 * log(fmax((double)joint->steps[point] / average, 1)), max_support);
}

/* Fits levels to the series without its shared noise, and stores its steps and drifts in `transitions`. */
static void store_transitions(struct joint_fit *joint, struct arena *scratch, size_t row)
{
    struct fitted_series *series = &joint->series[row];
    const struct dense dense = without_shared_noise(scratch, joint, row);
    double *support = NEW(scratch, double, dense.count);
    for (size_t i = 0; i < dense.count; i++)
        support[i] = joint->steps[dense.points[i]] > 1 ? step_support(joint, dense.points[i]) : 0;
    const struct level_fit fit = fit_levels(scratch, dense.values, dense.count, series->floors, support);
    const struct transitions transitions = find_transitions(scratch, dense.values, &fit);
    pthread_mutex_lock(&joint->arena_lock);
    for (size_t i = 0; i < transitions.count; i++)
        *PUSH(joint->arena, &series->transitions) = transitions.items[i];
    pthread_mutex_unlock(&joint->arena_lock);
}

enum stage_items { EACH_SERIES, EACH_POINT, ONCE };

/* Levels and run effects are estimated from each other, in turns. The items of a stage are independent. */
static const struct stage {
    void (*work)(struct joint_fit *joint, struct arena *scratch, size_t item);
    enum stage_items items;
} stages[] = {
    {subtract_median, EACH_SERIES}, {estimate_run_effect, EACH_POINT},
    {subtract_levels, EACH_SERIES}, {estimate_run_effect, EACH_POINT},
    {subtract_levels, EACH_SERIES}, {estimate_run_effect, EACH_POINT},
    {subtract_levels, EACH_SERIES}, {standardise_residuals, EACH_SERIES},
    {remove_lasting_effects, ONCE}, {store_transitions, EACH_SERIES},
};

static size_t stage_length(const struct joint_fit *joint)
{
    const size_t lengths[] = {[EACH_SERIES] = joint->count, [EACH_POINT] = joint->point_count, [ONCE] = 1};
    return lengths[stages[joint->stage].items];
}

struct joint_fit *joint_fit_begin(struct arena *arena, struct fitted_series *series, size_t series_count,
                                  size_t point_count)
{
    struct joint_fit *joint = NEW(arena, struct joint_fit, 1);
    *joint = (struct joint_fit){
        .arena = arena,
        .series = series,
        .models = NEW(arena, struct noise_model, series_count),
        .count = series_count,
        .point_count = point_count,
        .residuals = residuals_new(arena, series_count, point_count),
        .effects = NEW(arena, double, point_count),
        .steps = NEW(arena, atomic_size_t, point_count),
        .arena_lock = PTHREAD_MUTEX_INITIALIZER,
        .stage = series_count < MIN_RUN_EFFECT_TESTS ? COUNT_OF(stages) - 1 : 0, /* too few: fit each alone */
    };
    return joint;
}

static void run_stage_item(void *context, size_t index)
{
    struct joint_fit *joint = context;
    struct arena scratch = {0};
    stages[joint->stage].work(joint, &scratch, joint->item + index);
    arena_release(&scratch);
}

bool joint_fit_run_chunk(struct joint_fit *joint)
{
    const size_t values_each = stages[joint->stage].items == EACH_POINT ? joint->count : joint->point_count;
    const size_t items = MIN(VALUES_PER_CHUNK / MAX(values_each, 1) + 1, stage_length(joint) - joint->item);
    parallel_for(items, run_stage_item, joint);
    joint->item = (joint->item + items) % stage_length(joint);
    joint->stage += !joint->item;
    return joint->stage < COUNT_OF(stages);
}

double joint_fit_progress(const struct joint_fit *joint)
{
    const size_t stage_count = COUNT_OF(stages);
    return ((double)joint->stage + (double)joint->item / (double)stage_length(joint)) / (double)stage_count;
}
