#include "src/analysis/rules/noise/metric_noise.h"

#include <math.h>

#include "src/stats/robust.h"
#include "src/stats/run_effect.h"

enum {
    MIN_DEGREES = MIN_RUNS_PER_SIDE - 1,
    PRIOR_DEGREES = 5, /* how much the typical noise of the other tests counts */
    SKEW_PRIOR = 50,   /* runs of balanced noise that are imagined beside the real ones */
};

static const double usual_scatter = 0.9; /* the median size of a calm run's offsets, in deviations */

/* A row for each trial, and a column for each place of the timeline. */
struct values {
    struct timeline timeline;
    double *rows, *effects;
    size_t count;
    double lowest_effect, highest_effect; /* in the history */
};

static double *row_of(const struct values *values, size_t trial)
{
    return values->rows + trial * values->timeline.count;
}

static double median_in(struct arena *scratch, const double *row, struct span span)
{
    size_t count;
    double *present = values_present(scratch, row, span, &count);
    return select_median(present, count);
}

/* Runs have only their medians. For another aggregate, current is moved to where that puts it. */
static void fill_row(struct arena *scratch, const struct criteria *criteria, const struct timeline *timeline,
                     const struct trial *trial, double *row)
{
    const double worse = metric_worse_sign(trial->series->metric);
    for (size_t i = 0; i < timeline->count; i++) {
        const double centre = trial->series->centres[timeline->places[i]];
        row[i] = centre > 0 ? worse * log(centre) : NAN;
    }
    const double usual = median_in(scratch, row, (struct span){0, timeline->current.first});
    const double correction = criteria->aggregate == AGGREGATE_MEDIAN
                                  ? 0
                                  : trial->worsening - median_in(scratch, row, timeline->current) +
                                        median_in(scratch, row, timeline->reference);
    for (size_t i = 0; i < timeline->count; i++)
        row[i] += (i >= timeline->current.first ? correction : 0) - usual;
}

static void find_effects(struct arena *arena, struct values *values)
{
    double *offsets = NEW(arena, double, values->count);
    for (size_t place = 0; place < values->timeline.count; place++) {
        size_t count = 0;
        for (size_t trial = 0; trial < values->count; trial++)
            if (!isnan(row_of(values, trial)[place]))
                offsets[count++] = row_of(values, trial)[place];
        values->effects[place] = run_effect(offsets, count);
    }
    for (size_t place = 0; place < values->timeline.history.end; place++) {
        values->lowest_effect = fmin(values->lowest_effect, values->effects[place]);
        values->highest_effect = fmax(values->highest_effect, values->effects[place]);
    }
}

/* A loading holds for effects like those it was learned from. Beyond them, all tests move alike. */
static void remove_effects(struct arena *scratch, const struct values *values, double *row)
{
    const size_t length = values->timeline.history.end;
    double *own = NEW(scratch, double, length), *shared = NEW(scratch, double, length);
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        own[count] = row[i];
        shared[count] = values->effects[i];
        count += isnan(row[i] + values->effects[i]) ? 0 : 1;
    }
    const double loading =
        run_loading(scratch, own, shared, count, 1); /* so few runs have no outliers to spare */
    for (size_t i = 0; i < values->timeline.count; i++)
        if (!isnan(values->effects[i]))
            row[i] -=
                values->effects[i] + (loading - 1) * clamp(values->effects[i], 2 * values->lowest_effect,
                                                           2 * values->highest_effect);
}

static bool is_telling(const struct record *record)
{
    return record->degrees >= MIN_DEGREES && record->current_runs && record->reference_runs;
}

static void add_members(struct arena *arena, struct panel *panel, const struct values *values,
                        const struct trials *trials)
{
    struct arena scratch = {0};
    panel->members.items = NEW(arena, struct member, trials->count);
    for (size_t i = 0; i < trials->count; i++, arena_rewind(&scratch)) {
        const struct trial *trial = &trials->items[i];
        if (panel->effects.degrees)
            remove_effects(&scratch, values, row_of(values, i));
        const struct record record = record_of(&scratch, &values->timeline, row_of(values, i),
                                               floors_for(trial->threshold), OUTLIERS_CAPPED);
        if (is_telling(&record))
            panel->members.items[panel->members.count++] = (struct member){trial, record};
    }
    arena_release(&scratch);
}

/* Runs are more often slow by accident than fast, by a factor that only all tests together can tell. */
static double skew_of(const struct panel *panel)
{
    double above = SKEW_PRIOR, below = SKEW_PRIOR;
    for (size_t i = 0; i < panel->members.count; i++) {
        const struct record *record = &panel->members.items[i].record;
        const double variance = record->noise * record->noise;
        above += variance > 0 ? record->above / variance : 0;
        below += variance > 0 ? record->below / variance : 0;
    }
    return pow(above / below, 0.25);
}

static void pool_noise(struct arena *arena, struct panel *panel)
{
    const size_t count = panel->members.count, prior = MIN(count - 1, PRIOR_DEGREES);
    double *noises = NEW(arena, double, count);
    for (size_t i = 0; i < count; i++)
        noises[i] = panel->members.items[i].record.noise;
    const double typical = select_median(noises, count);
    for (struct member *member = panel->members.items; member < panel->members.items + count; member++) {
        struct record *record = &member->record;
        const double squares =
            (double)record->degrees * pow(record->noise, 2) + (double)prior * pow(typical, 2);
        record->degrees += prior;
        record->noise =
            fmax(sqrt(squares / (double)record->degrees), floors_for(member->trial->threshold).noise);
    }
}

/* Where current has several runs, their differences have told of this already. */
static double restlessness_of(struct arena *arena, const struct panel *panel)
{
    double *sizes = NEW(arena, double, panel->members.count);
    size_t count = 0;
    for (size_t i = 0; i < panel->members.count; i++) {
        const struct record *record = &panel->members.items[i].record;
        if (record->current_runs == 1 && !isnan(record->latest))
            sizes[count++] = fabs(record->current - record->latest) / record->noise;
    }
    return count >= MIN_SHARING ? fmax(select_median(sizes, count) / usual_scatter, 1) : 1;
}

struct panel panel_of(struct arena *arena, const struct criteria *criteria, const struct column_pair *pair,
                      const struct trials *trials)
{
    struct values values = {.timeline = timeline_of(arena, pair), .count = trials->count};
    struct panel panel = {0};
    if (values.timeline.count <= MIN_RUNS_PER_SIDE)
        return panel;
    values.rows = NEW(arena, double, trials->count *values.timeline.count);
    values.effects = NEW(arena, double, values.timeline.count);
    struct arena scratch = {0};
    for (size_t i = 0; i < trials->count; i++, arena_rewind(&scratch))
        fill_row(&scratch, criteria, &values.timeline, &trials->items[i], row_of(&values, i));
    arena_release(&scratch);
    find_effects(arena, &values);
    const struct record effects = record_of(arena, &values.timeline, values.effects,
                                            floors_for(expm1(trials_threshold(trials))), OUTLIERS_MAY_RECUR);
    panel.effects = is_telling(&effects) ? effects : panel.effects;
    add_members(arena, &panel, &values, trials);
    if (!panel.members.count)
        return panel;
    panel.skew = skew_of(&panel);
    pool_noise(arena, &panel);
    panel.restlessness = restlessness_of(arena, &panel);
    return panel;
}
