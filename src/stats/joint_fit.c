#include "src/stats/joint_fit.h"

#include <math.h>
#include <stdatomic.h>

#include "src/base/parallel.h"
#include "src/stats/peers.h"
#include "src/stats/run_effect.h"
#include "src/stats/summary.h"

enum { LOADING_SOLVES = 3, STEP_WAKE = 4 };
enum { VALUES_AT_ONCE = 1 << 16 }; /* in one advance: a few milliseconds */

static const double least_lasting =
    0.02;                             /* whatever the threshold: the effect may be half of a larger step */
static const double most_support = 4; /* about half the price of a step */

/* What has been learned of a track. */
struct model {
    double loading, noise;
};

struct suite {
    struct arena *arena;
    struct track *tracks;
    struct model *models;
    size_t count, places;
    struct errors errors; /* until they are standardised, each value's offset from its level */
    double *effects;      /* by place, like the rest; once it is known, without what lasts of them */
    atomic_size_t *steps; /* how many tracks step there */
    atomic_size_t step_count;
    size_t stage, item;
    pthread_mutex_t arena_lock;
};

/* A track without its gaps. */
struct dense {
    double *values, *effects;
    size_t *places, count;
};

static struct dense dense_of(struct arena *scratch, const struct suite *suite, const double *values)
{
    struct dense dense = {NEW(scratch, double, suite->places), NEW(scratch, double, suite->places),
                          NEW(scratch, size_t, suite->places), 0};
    for (size_t place = 0; place < suite->places; place++) {
        dense.values[dense.count] = values[place];
        dense.effects[dense.count] = isnan(suite->effects[place]) ? 0 : suite->effects[place];
        dense.places[dense.count] = place;
        dense.count += isnan(values[place]) ? 0 : 1;
    }
    return dense;
}

static void offset_from_median(struct suite *suite, struct arena *scratch, size_t track)
{
    const struct dense dense = dense_of(scratch, suite, suite->tracks[track].values);
    const double median = median_of(dense.values, dense.count);
    float *offsets = errors_row(&suite->errors, track);
    for (size_t i = 0; i < dense.count; i++)
        offsets[dense.places[i]] = (float)(dense.values[i] - median);
}

static void find_effect(struct suite *suite, struct arena *scratch, size_t place)
{
    double *offsets = NEW(scratch, double, suite->count);
    size_t count = 0;
    for (size_t track = 0; track < suite->count; track++)
        if (!isnan(suite->tracks[track].values[place]))
            offsets[count++] = errors_row(&suite->errors, track)[place];
    suite->effects[place] = run_effect(offsets, count);
    suite->step_count -= suite->steps[place]; /* they are counted anew with these effects */
    suite->steps[place] = 0;
}

static void offset_from_levels(struct suite *suite, struct arena *scratch, size_t track)
{
    struct model *model = &suite->models[track];
    const struct dense dense = dense_of(scratch, suite, suite->tracks[track].values);
    model->loading = run_loading(scratch, dense.values, dense.effects, dense.count, LOADING_SOLVES);
    double *own = NEW(scratch, double, dense.count);
    for (size_t i = 0; i < dense.count; i++)
        own[i] = dense.values[i] - model->loading * dense.effects[i];
    const struct fit fit = fit_levels(scratch, own, dense.count, suite->tracks[track].floors, NULL);
    float *offsets = errors_row(&suite->errors, track);
    for (const struct level *level = fit.levels; level < fit.levels + fit.count; level++)
        for (size_t i = level->first; i < level->end; i++)
            offsets[dense.places[i]] = (float)(dense.values[i] - level->value);
    for (size_t i = 1; i < fit.count; i++)
        suite->steps[dense.places[fit.levels[i].first]]++;
    suite->step_count += fit.count - 1;
    model->noise = fit.noise;
}

static void standardise(struct suite *suite, struct arena *scratch, size_t track)
{
    const struct model *model = &suite->models[track];
    const struct dense dense = dense_of(scratch, suite, suite->tracks[track].values);
    float *errors = errors_row(&suite->errors, track);
    for (size_t i = 0; i < dense.count; i++)
        errors[dense.places[i]] =
            (float)((errors[dense.places[i]] - model->loading * dense.effects[i]) / model->noise);
}

/* It was removed before the tracks' own steps were counted, and those near it are what it left behind. */
static void count_shared_step(struct suite *suite, size_t place)
{
    for (size_t near = place - MIN(place, STEP_WAKE); near <= place + STEP_WAKE && near < suite->places;
         near++) {
        suite->step_count -= MIN(suite->steps[near], suite->step_count);
        suite->steps[near] = near == place ? suite->count : 0;
    }
}

/* What lasts of the effects is a change of the whole suite, and must stay in every track. */
static void keep_passing_effects(struct suite *suite, struct arena *scratch, size_t unused)
{
    (void)unused;
    const struct dense dense = dense_of(scratch, suite, suite->effects);
    if (!dense.count)
        return;
    struct floors floors = suite->tracks->floors;
    for (size_t i = 1; i < suite->count; i++)
        floors = suite->tracks[i].floors.change < floors.change ? suite->tracks[i].floors : floors;
    floors.change = fmin(floors.change, least_lasting);
    const struct fit fit = fit_levels(scratch, dense.values, dense.count, floors, NULL);
    const struct moves moves = moves_of(scratch, dense.values, &fit);
    for (size_t i = 0; i < moves.count; i++)
        if (!moves.items[i].is_drift)
            count_shared_step(suite, dense.places[moves.items[i].first]);
    for (size_t i = 0, move = 0; i < dense.count; i++) {
        move += move + 1 < moves.count && i >= moves.items[move + 1].first;
        suite->effects[dense.places[i]] -=
            moves.count ? move_value(&moves.items[move], i) : fit.levels->value;
    }
}

static struct dense cleaned(struct arena *scratch, const struct suite *suite, size_t track)
{
    const struct model *model = &suite->models[track];
    const struct peers peers =
        suite->count >= MIN_SHARING ? peers_of(&suite->errors, track) : (struct peers){0};
    const struct dense dense = dense_of(scratch, suite, suite->tracks[track].values);
    for (size_t i = 0; i < dense.count; i++)
        dense.values[i] -=
            model->loading * dense.effects[i] + model->noise * peers_predict(&peers, dense.places[i]);
    return dense;
}

/* One commit often moves several tests, so a step is more likely where others have one. */
static double support_at(const struct suite *suite, size_t place)
{
    const double usual = 1 + (double)suite->step_count / (double)suite->places;
    return fmin(2 * log(fmax((double)suite->steps[place] / usual, 1)), most_support);
}

static void find_moves(struct suite *suite, struct arena *scratch, size_t index)
{
    struct track *track = &suite->tracks[index];
    const struct dense dense = cleaned(scratch, suite, index);
    double *support = NEW(scratch, double, dense.count);
    for (size_t i = 0; i < dense.count; i++)
        support[i] = suite->steps[dense.places[i]] > 1 ? support_at(suite, dense.places[i]) : 0;
    const struct fit fit = fit_levels(scratch, dense.values, dense.count, track->floors, support);
    const struct moves moves = moves_of(scratch, dense.values, &fit);
    pthread_mutex_lock(&suite->arena_lock);
    for (size_t i = 0; i < moves.count; i++)
        *PUSH(suite->arena, &track->moves) = moves.items[i];
    pthread_mutex_unlock(&suite->arena_lock);
}

enum breadth { EACH_TRACK, EACH_PLACE, ONCE };

/* Levels and effects are each found from the other, in turns. The items of a stage do not depend on each
 * other. */
static const struct stage {
    void (*work)(struct suite *suite, struct arena *scratch, size_t item);
    enum breadth breadth;
} stages[] = {
    {offset_from_median, EACH_TRACK}, {find_effect, EACH_PLACE},        {offset_from_levels, EACH_TRACK},
    {find_effect, EACH_PLACE},        {offset_from_levels, EACH_TRACK}, {find_effect, EACH_PLACE},
    {offset_from_levels, EACH_TRACK}, {standardise, EACH_TRACK},        {keep_passing_effects, ONCE},
    {find_moves, EACH_TRACK},
};

static size_t stage_length(const struct suite *suite)
{
    const size_t lengths[] = {[EACH_TRACK] = suite->count, [EACH_PLACE] = suite->places, [ONCE] = 1};
    return lengths[stages[suite->stage].breadth];
}

struct suite *suite_begin(struct arena *arena, struct track *tracks, size_t track_count, size_t places)
{
    struct suite *suite = NEW(arena, struct suite, 1);
    *suite = (struct suite){
        .arena = arena,
        .tracks = tracks,
        .models = NEW(arena, struct model, track_count),
        .count = track_count,
        .places = places,
        .errors = errors_new(arena, track_count, places),
        .effects = NEW(arena, double, places),
        .steps = NEW(arena, atomic_size_t, places),
        .arena_lock = PTHREAD_MUTEX_INITIALIZER,
        .stage = track_count < MIN_SHARING ? COUNT_OF(stages) - 1 : 0, /* too few: each is on its own */
    };
    return suite;
}

static void work_on(void *context, size_t index)
{
    struct suite *suite = context;
    struct arena scratch = {0};
    stages[suite->stage].work(suite, &scratch, suite->item + index);
    arena_release(&scratch);
}

bool suite_advance(struct suite *suite)
{
    const size_t values_each = stages[suite->stage].breadth == EACH_PLACE ? suite->count : suite->places;
    const size_t items = MIN(VALUES_AT_ONCE / MAX(values_each, 1) + 1, stage_length(suite) - suite->item);
    in_parallel(items, work_on, suite);
    suite->item = (suite->item + items) % stage_length(suite);
    suite->stage += !suite->item;
    return suite->stage < COUNT_OF(stages);
}

double suite_progress(const struct suite *suite)
{
    const size_t stage_count = COUNT_OF(stages);
    return ((double)suite->stage + (double)suite->item / (double)stage_length(suite)) / (double)stage_count;
}
