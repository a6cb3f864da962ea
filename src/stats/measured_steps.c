#include "src/stats/measured_steps.h"

#include <math.h>

#include "src/stats/robust.h"
#include "src/stats/visible_steps.h"

static const double min_kept_gap = M_LN2;      /* a doubling */
static const double max_busy_slowdown = M_LN2; /* that a busy machine gives one run */

/* Whether two thirds of the level's values are on the same side of `middle` as its value at index `edge`. */
static bool stays_beyond(const double *values, const struct level *level, size_t edge, double middle)
{
    size_t beyond = 0;
    for (size_t i = level->first; i < level->end; i++)
        beyond += (values[i] > middle) == (values[edge] > middle);
    return 3 * beyond >= 2 * (level->end - level->first);
}

/* The later index of the first two neighbours, going from `index` in the `direction` -1 or 1, that lie on
 * opposite sides of `middle`. There must be such a pair. */
static size_t find_crossing(const double *values, size_t index, int8_t direction, double middle)
{
    const bool is_above = values[index] > middle;
    while ((values[index] > middle) == is_above)
        index += (size_t)direction;
    return direction > 0 ? index : index + 1;
}

/* As revise_visible_steps(), for the step that leads to `level`. */
static bool revise_visible_step(const double *values, size_t count, const struct level *level,
                                double *support)
{
    const size_t first = level->first;
    const struct interval gap = gap_of_visible_step(values, count, first);
    const double middle = (gap.low + gap.high) / 2;
    const bool holds_before = stays_beyond(values, level - 1, first - 1, middle),
               holds_after = stays_beyond(values, level, first, middle);
    if (holds_before && holds_after)
        return false;
    if (gap.high - gap.low < min_kept_gap)
        support[first] = 0;
    else
        support[holds_after ? find_crossing(values, first - 1, -1, middle)
                            : find_crossing(values, first, 1, middle)] = CERTAIN_STEP;
    return true;
}

bool revise_visible_steps(const double *values, const struct level_fit *fit, double *support)
{
    const size_t count = fit->levels[fit->count - 1].end;
    bool is_revised = false;
    for (const struct level *level = fit->levels + 1; level < fit->levels + fit->count; level++)
        if (level->is_certain && is_visible_step(values, count, level->first))
            is_revised = revise_visible_step(values, count, level, support) || is_revised;
    return is_revised;
}

/* A step, with its levels and the noise of the measured values. */
struct measured_step {
    const struct transition *step;
    const double *values;
    double before, after, noise;
};

static struct measured_step measure_step(const struct transition *step, const double *values, double noise)
{
    return (struct measured_step){step, values,
                                  median_of(values + step->segment_first, step->first - step->segment_first),
                                  median_of(values + step->first, step->segment_end - step->first), noise};
}

static double measured_noise(struct arena *scratch, const struct fitted_series *series)
{
    return series->transitions.count
               ? fmax(estimate_noise(scratch, series->values, series->count), series->floors.noise)
               : NAN;
}

static double loss_at(const struct measured_step *measured, size_t index, double level)
{
    return capped_loss((measured->values[index] - level) / measured->noise);
}

struct starts {
    size_t earliest, latest;
};

/* Whether the value next to a step, on the side of the `direction` -1 or 1, is a single outlier that could be
 * one of the other level: it is near enough to that level, or farther from its own than the step is high. Its
 * own level must have a second value. */
static bool is_lone_outlier(const struct measured_step *measured, int8_t direction)
{
    const size_t index = measured->step->first - (direction < 0), next = index + (size_t)direction;
    const double value = measured->values[index];
    const double own = direction < 0 ? measured->before : measured->after,
                 other = direction < 0 ? measured->after : measured->before;
    return loss_at(measured, next, own) <= MAX_PLAUSIBLE_LOSS &&
           fmin(loss_at(measured, index, own), loss_at(measured, index, measured->values[next])) >=
               OUTLIER_LOSS &&
           (fabs(value - other) < max_busy_slowdown || fabs(value - own) > fabs(own - other));
}

/* The starts that the step can reach by passing only values that are outliers to their level. A certain step
 * passes only a lone outlier, since its levels may be much noisier than the rest of the series. */
static struct starts starts_past_outliers(const struct measured_step *measured)
{
    const struct transition *step = measured->step;
    struct starts starts = {step->first, step->first};
    if (step->is_certain) {
        starts.earliest -= step->first > step->segment_first + 1 && is_lone_outlier(measured, -1);
        starts.latest += step->first + 1 < step->segment_end && is_lone_outlier(measured, 1);
        return starts;
    }
    while (starts.earliest > step->segment_first + 1 &&
           loss_at(measured, starts.earliest - 1, measured->before) > MAX_PLAUSIBLE_LOSS)
        starts.earliest--;
    while (starts.latest + 1 < step->segment_end &&
           loss_at(measured, starts.latest, measured->after) > MAX_PLAUSIBLE_LOSS)
        starts.latest++;
    return starts;
}

/* The step's own start if the measured values make it plausible, or else the best of `starts`. */
static size_t best_start(const struct measured_step *measured, struct starts starts)
{
    double loss = 0, own_loss = 0, lowest = 0;
    size_t best = starts.earliest;
    for (size_t start = starts.earliest + 1; start <= starts.latest; start++) {
        loss +=
            loss_at(measured, start - 1, measured->before) - loss_at(measured, start - 1, measured->after);
        own_loss = start == measured->step->first ? loss : own_loss;
        best = loss < lowest ? start : best;
        lowest = fmin(lowest, loss);
    }
    return own_loss - lowest > MAX_PLAUSIBLE_LOSS ? best : measured->step->first;
}

static void widen_range(struct transition *step, struct starts starts)
{
    step->earliest = MIN(step->earliest, starts.earliest);
    step->latest = MAX(step->latest, starts.latest);
}

/* Moves a step, and with it the end of the level before and the start of the level after. */
static void move_step(struct transitions *all, size_t index, size_t start)
{
    all->items[index].first = all->items[index].last = start;
    if (index)
        all->items[index - 1].segment_end = start;
    if (index + 1 < all->count)
        all->items[index + 1].segment_first = start;
}

static atomic_uint *votes_for(struct step_votes *votes, const struct fitted_series *series,
                              const struct transition *step, size_t start)
{
    struct step_votes *at_point = &votes[series->points[start]];
    return step->after > step->before ? &at_point->rises : &at_point->falls;
}

void place_steps_as_measured(struct arena *scratch, struct fitted_series *series, struct step_votes *votes)
{
    const double noise = measured_noise(scratch, series);
    for (size_t i = 0; i < series->transitions.count; i++) {
        struct transition *step = &series->transitions.items[i];
        if (step->is_drift)
            continue;
        const struct measured_step measured = measure_step(step, series->values, noise);
        struct starts open = starts_past_outliers(&measured);
        const size_t start = best_start(&measured, open);
        const bool may_move = start >= step->earliest && start <= step->latest;
        widen_range(step, open);
        if (may_move) {
            move_step(&series->transitions, i, start);
            open = starts_past_outliers(&measured);
            widen_range(step, open);
        }
        if (step->is_certain || open.earliest == open.latest)
            ++*votes_for(votes, series, step, step->first);
    }
}

void place_open_steps(struct arena *scratch, struct fitted_series *series, struct step_votes *votes)
{
    const double noise = measured_noise(scratch, series);
    for (size_t i = 0; i < series->transitions.count; i++) {
        const struct transition *step = &series->transitions.items[i];
        if (step->is_drift || step->is_certain)
            continue;
        const struct measured_step measured = measure_step(step, series->values, noise);
        const struct starts open = starts_past_outliers(&measured);
        const size_t latest = MIN(open.latest, step->latest);
        for (size_t start = MAX(open.earliest, step->earliest); start <= latest; start++)
            if (*votes_for(votes, series, step, start) > *votes_for(votes, series, step, step->first))
                move_step(&series->transitions, i, start);
    }
}
