#include "src/stats/joint_fit.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

#include "src/base/parallel.h"
#include "src/stats/measured_steps.h"
#include "src/stats/peers.h"
#include "src/stats/robust.h"
#include "src/stats/run_effect.h"
#include "src/stats/visible_steps.h"

enum { LOADING_SOLVES = 3, MAX_REFITS = 3, SHARED_STEP_RADIUS = 4 };
enum { VALUES_PER_CHUNK = 1 << 16 }; /* a few milliseconds of work */
enum { ITEM_OVERHEAD_VALUES = 64 };  /* the fixed cost of a series or a point is that of so many values */

/* A lasting run effect counts from this size even under a higher threshold: it may be half a larger step. */
static const double min_lasting_effect = 0.02;
static const double max_support = 4; /* caps step_support() at about half the price of a step */

/* What has been learnt of one series. */
struct noise_model {
    double loading, noise; /* its run_loading(), and the standard deviation of its noise */
    uint32_t *ranks;       /* for each value, its index among the offsets of its point */
};

/* What the series have in common at one point. */
struct point {
    float *offsets; /* of each series that has a value here: the distance from its level */
    uint32_t count;
};

struct joint_fit {
    struct arena *arena;
    struct fitted_series *series;
    struct noise_model *models;
    struct residual_row *residuals;
    size_t count, point_count; /* `count` is the number of series; a "row" is the index of one */
    size_t value_count;        /* of all series */
    struct point *points;
    double *effects;          /* the run effect at each point; in the end, only its transient part */
    atomic_size_t *steps;     /* for each point, how many series have a step there */
    atomic_size_t step_count; /* the sum of `steps`, apart from steps of the run effect */
    struct step_votes *votes; /* for each point */
    size_t stage, item;       /* the next work: an index of `stages`, and one of that stage's items */
    pthread_mutex_t arena_lock;
};

static float *offset_of_value(const struct joint_fit *joint, size_t row, size_t index)
{
    return &joint->points[joint->series[row].points[index]].offsets[joint->models[row].ranks[index]];
}

/* The run effect for each value of a series; 0 where there is none. */
static double *effects_of_series(struct arena *scratch, const struct joint_fit *joint, size_t row)
{
    const struct fitted_series *series = &joint->series[row];
    double *effects = NEW(scratch, double, series->count);
    for (size_t i = 0; i < series->count; i++)
        effects[i] = isnan(joint->effects[series->points[i]]) ? 0 : joint->effects[series->points[i]];
    return effects;
}

/* Support for fit_levels() that makes each visible step certain if it is large enough to count; 0 elsewhere.
 */
static double *visible_support(struct arena *scratch, const struct fitted_series *series)
{
    const double *values = series->values;
    double *support = NEW(scratch, double, series->count);
    for (size_t i = 1; i < series->count; i++)
        if (fabs(values[i] - values[i - 1]) >= series->floors.change &&
            is_visible_step(values, series->count, i))
            support[i] = CERTAIN_STEP;
    return support;
}

/* Stores the series' first offsets: those from the median between each two visible steps. */
static void subtract_medians(struct joint_fit *joint, struct arena *scratch, size_t row)
{
    (void)scratch;
    const struct fitted_series *series = &joint->series[row];
    for (size_t first = 0, end = 1; first < series->count; first = end++) {
        while (end < series->count && !is_visible_step(series->values, series->count, end))
            end++;
        const double median = median_of(series->values + first, end - first);
        for (size_t i = first; i < end; i++)
            *offset_of_value(joint, row, i) = (float)(series->values[i] - median);
    }
}

/* Sets the point's effect from its offsets, and clears its steps, which subtract_levels() counts again. */
static void estimate_run_effect(struct joint_fit *joint, struct arena *scratch, size_t index)
{
    const struct point *point = &joint->points[index];
    double *offsets = NEW(scratch, double, point->count);
    for (size_t i = 0; i < point->count; i++)
        offsets[i] = point->offsets[i];
    joint->effects[index] = run_effect(offsets, point->count);
    joint->step_count -= joint->steps[index];
    joint->steps[index] = 0;
}

/* Fits levels to a series without its run effects. Stores the series' noise model and its offsets from the
 * levels, and adds its steps to the counts. */
static void subtract_levels(struct joint_fit *joint, struct arena *scratch, size_t row)
{
    const struct fitted_series *series = &joint->series[row];
    struct noise_model *model = &joint->models[row];
    const double *effects = effects_of_series(scratch, joint, row);
    model->loading = run_loading(scratch, series->values, effects, series->count, LOADING_SOLVES);
    double *corrected = NEW(scratch, double, series->count);
    for (size_t i = 0; i < series->count; i++)
        corrected[i] = series->values[i] - model->loading * effects[i];
    const struct level_fit fit =
        fit_levels(scratch, corrected, series->count, series->floors, visible_support(scratch, series));
    for (const struct level *level = fit.levels; level < fit.levels + fit.count; level++)
        for (size_t i = level->first; i < level->end; i++)
            *offset_of_value(joint, row, i) = (float)(series->values[i] - level->value);
    for (size_t i = 1; i < fit.count; i++)
        joint->steps[series->points[fit.levels[i].first]]++;
    joint->step_count += fit.count - 1;
    model->noise = fit.noise;
}

/* Stores a series' residuals: its offsets without the run effects, divided by its noise. */
static void standardise_residuals(struct joint_fit *joint, struct arena *scratch, size_t row)
{
    const struct fitted_series *series = &joint->series[row];
    const struct noise_model *model = &joint->models[row];
    struct residual_row *residuals = &joint->residuals[row];
    const double *effects = effects_of_series(scratch, joint, row);
    for (size_t i = 0; residuals->values && i < series->count; i++)
        residuals->values[series->points[i] - residuals->first] =
            (float)((*offset_of_value(joint, row, i) - model->loading * effects[i]) / model->noise);
    residual_row_finish(residuals);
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

/* The run effects as a series of their own, with the lowest floors of any series. It may be empty. */
static struct fitted_series effects_as_series(struct arena *scratch, const struct joint_fit *joint)
{
    double *values = NEW(scratch, double, joint->point_count);
    uint32_t *points = NEW(scratch, uint32_t, joint->point_count);
    struct fitted_series effects = {values, points, .floors = joint->series->floors};
    for (uint32_t point = 0; point < joint->point_count; point++) {
        values[effects.count] = joint->effects[point];
        points[effects.count] = point;
        effects.count += isnan(joint->effects[point]) ? 0 : 1;
    }
    for (size_t i = 1; i < joint->count; i++)
        if (joint->series[i].floors.change < effects.floors.change)
            effects.floors = joint->series[i].floors;
    effects.floors.change = fmin(effects.floors.change, min_lasting_effect);
    return effects;
}

/* Leaves only the transient part in `effects`: the lasting part is a real change, which every series keeps.
 * Passes each step of the lasting part to count_shared_step(). */
static void remove_lasting_effects(struct joint_fit *joint, struct arena *scratch, size_t unused)
{
    (void)unused;
    const struct fitted_series effects = effects_as_series(scratch, joint);
    if (!effects.count)
        return;
    const struct level_fit fit = fit_levels(scratch, effects.values, effects.count, effects.floors,
                                            visible_support(scratch, &effects));
    const struct transitions transitions = find_transitions(scratch, effects.values, &fit);
    for (size_t i = 0; i < transitions.count; i++)
        if (!transitions.items[i].is_drift)
            count_shared_step(joint, effects.points[transitions.items[i].first]);
    for (size_t i = 0, current = 0; i < effects.count; i++) {
        current += current + 1 < transitions.count && i >= transitions.items[current + 1].first;
        joint->effects[effects.points[i]] -=
            transitions.count ? transition_value(&transitions.items[current], i) : fit.levels->value;
    }
}

/* A series' values, less its run effects and the noise that its peers predict. */
static double *without_shared_noise(struct arena *scratch, const struct joint_fit *joint, size_t row)
{
    const struct fitted_series *series = &joint->series[row];
    const struct noise_model *model = &joint->models[row];
    const struct peers peers = joint->count >= MIN_RUN_EFFECT_TESTS
                                   ? peers_fit(joint->residuals, joint->count, row)
                                   : (struct peers){0};
    const double *effects = effects_of_series(scratch, joint, row);
    double *values = NEW(scratch, double, series->count);
    for (size_t i = 0; i < series->count; i++)
        values[i] = series->values[i] - model->loading * effects[i] -
                    model->noise * peers_predict(&peers, series->points[i]);
    return values;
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
    const double *values = without_shared_noise(scratch, joint, row);
    double *support = visible_support(scratch, series);
    for (size_t i = 0; i < series->count; i++)
        support[i] += joint->steps[series->points[i]] > 1 ? step_support(joint, series->points[i]) : 0;
    struct level_fit fit = fit_levels(scratch, values, series->count, series->floors, support);
    for (size_t round = 0; round < MAX_REFITS && revise_visible_steps(series->values, &fit, support); round++)
        fit = fit_levels(scratch, values, series->count, series->floors, support);
    const struct transitions transitions = find_transitions(scratch, values, &fit);
    pthread_mutex_lock(&joint->arena_lock);
    for (size_t i = 0; i < transitions.count; i++)
        *PUSH(joint->arena, &series->transitions) = transitions.items[i];
    pthread_mutex_unlock(&joint->arena_lock);
    place_steps_as_measured(scratch, series, joint->votes);
}

static void revise_open_steps(struct joint_fit *joint, struct arena *scratch, size_t row)
{
    place_open_steps(scratch, &joint->series[row], joint->votes);
}

enum stage_items { EACH_SERIES, EACH_POINT, ONCE };

/* Levels and run effects are estimated from each other, in turns. The items of a stage are independent. */
static const struct stage {
    void (*work)(struct joint_fit *joint, struct arena *scratch, size_t item);
    enum stage_items items;
} stages[] = {
    {subtract_medians, EACH_SERIES},  {estimate_run_effect, EACH_POINT},
    {subtract_levels, EACH_SERIES},   {estimate_run_effect, EACH_POINT},
    {subtract_levels, EACH_SERIES},   {estimate_run_effect, EACH_POINT},
    {subtract_levels, EACH_SERIES},   {standardise_residuals, EACH_SERIES},
    {remove_lasting_effects, ONCE},   {store_transitions, EACH_SERIES},
    {revise_open_steps, EACH_SERIES},
};

enum { LONE_STAGES = 2 }; /* the last ones: all that is done for too few series to have run effects */

static size_t stage_length(const struct joint_fit *joint)
{
    const size_t lengths[] = {[EACH_SERIES] = joint->count, [EACH_POINT] = joint->point_count, [ONCE] = 1};
    return lengths[stages[joint->stage].items];
}

/* Gives each value of each series its place among the offsets of its point, and among the residuals. */
static void make_room_for_values(struct joint_fit *joint)
{
    for (size_t row = 0; row < joint->count; row++) {
        const struct fitted_series *series = &joint->series[row];
        uint32_t *ranks = joint->models[row].ranks = NEW(joint->arena, uint32_t, series->count);
        for (size_t i = 0; i < series->count; i++)
            ranks[i] = joint->points[series->points[i]].count++;
        joint->residuals[row] = residual_row_new(joint->arena, series->points, series->count);
        joint->value_count += series->count;
    }
    for (struct point *point = joint->points; point < joint->points + joint->point_count; point++)
        point->offsets = NEW(joint->arena, float, point->count);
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
        .residuals = NEW(arena, struct residual_row, series_count),
        .points = NEW(arena, struct point, point_count),
        .effects = NEW(arena, double, point_count),
        .steps = NEW(arena, atomic_size_t, point_count),
        .votes = NEW(arena, struct step_votes, point_count),
        .arena_lock = PTHREAD_MUTEX_INITIALIZER,
        .stage = series_count < MIN_RUN_EFFECT_TESTS ? COUNT_OF(stages) - LONE_STAGES : 0,
    };
    make_room_for_values(joint);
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
    const size_t values_each = joint->value_count / stage_length(joint);
    const size_t items =
        MIN(VALUES_PER_CHUNK / (values_each + ITEM_OVERHEAD_VALUES) + 1, stage_length(joint) - joint->item);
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
