#include "src/stats/transitions.h"

#include <math.h>
#include <stdint.h>

#include "src/stats/robust.h"

enum { MIN_DRIFT_VALUES = 4, MAX_PAUSE_VALUES = 10 }; /* a longer pause ends an exact drift */

/* In units of capped_loss(): the price of a slope, and of each step after the first. */
static const double drift_price = 5, step_price = 4;
static const double max_jump_per_slope = 2; /* for a certain step to be part of a drift */

/* Consecutive levels that all rise, or all fall. */
struct staircase {
    const double *values;
    double noise;
    const struct level *first, *last;
};

/* A drift, as an explanation of a staircase. */
struct ramp {
    struct transition drift;
    double loss;
};

/* How much of the transition has happened at an index, from 0 to 1. */
static double fraction_complete(const struct transition *transition, size_t index)
{
    if (index < transition->first || index >= transition->last)
        return index >= transition->last;
    return (double)(index + 1 - transition->first) / (double)(transition->last + 1 - transition->first);
}

double transition_value(const struct transition *transition, size_t index)
{
    return transition->before +
           fraction_complete(transition, index) * (transition->after - transition->before);
}

/* Fits a drift from index `first` to `last` by least squares, with outliers clamped near the staircase. */
static struct ramp fit_ramp(const struct staircase *stairs, size_t first, size_t last)
{
    struct ramp ramp = {
        {true, stairs->first->first, stairs->last->end, first, last, first, first, 0, 0, false}, 0};
    const double margin = 2 * stairs->noise + fabs(stairs->last->value - stairs->first->value) / 2;
    const double low = fmin(stairs->first->value, stairs->last->value) - margin;
    const double high = fmax(stairs->first->value, stairs->last->value) + margin;
    const double count = (double)(ramp.drift.segment_end - ramp.drift.segment_first);
    double xs = 0, ys = 0, squares = 0, products = 0;
    for (size_t i = ramp.drift.segment_first; i < ramp.drift.segment_end; i++) {
        const double x = fraction_complete(&ramp.drift, i), y = clamp(stairs->values[i], low, high);
        xs += x;
        ys += y;
        squares += x * x;
        products += x * y;
    }
    const double rise = (count * products - xs * ys) / (count * squares - xs * xs);
    ramp.drift.before = (ys - rise * xs) / count;
    ramp.drift.after = ramp.drift.before + rise;
    for (size_t i = ramp.drift.segment_first; i < ramp.drift.segment_end; i++)
        ramp.loss += capped_loss((stairs->values[i] - transition_value(&ramp.drift, i)) / stairs->noise);
    return ramp;
}

/* Moves the ends of the ramp a stride earlier or later wherever that lowers the loss. False if none does. */
static bool improve_ramp(const struct staircase *stairs, struct ramp *ramp, size_t stride)
{
    static const int8_t directions[][2] = {{-1, 1}, {1, -1}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const double loss = ramp->loss;
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        const size_t first = ramp->drift.first + (size_t)directions[i][0] * stride;
        const size_t last = ramp->drift.last + (size_t)directions[i][1] * stride;
        if (first <= ramp->drift.segment_first || first > last || last >= ramp->drift.segment_end)
            continue;
        const struct ramp tried = fit_ramp(stairs, first, last);
        *ramp = tried.loss < ramp->loss ? tried : *ramp;
    }
    return ramp->loss < loss;
}

static struct ramp best_ramp(const struct staircase *stairs)
{
    struct ramp ramp = fit_ramp(stairs, stairs->first->end, stairs->last->first);
    for (size_t stride = (ramp.drift.segment_end - ramp.drift.segment_first) / 3; stride > 0; stride /= 2)
        while (improve_ramp(stairs, &ramp, stride))
            continue;
    return ramp;
}

/* The loss of explaining the staircase by a step between each two levels. */
static double loss_of_steps(const struct staircase *stairs)
{
    double loss = step_price * (double)(stairs->last - stairs->first - 1);
    for (const struct level *level = stairs->first; level <= stairs->last; level++)
        for (size_t i = level->first; i < level->end; i++)
            loss += capped_loss((stairs->values[i] - level->value) / stairs->noise);
    return loss;
}

static double rise_to(const struct level *level)
{
    return level->value - level[-1].value;
}

/* Whether the staircase has a certain step that the drift's slope does not account for. */
static bool hides_certain_step(const struct staircase *stairs, const struct transition *drift)
{
    for (const struct level *level = stairs->first + 1; level <= stairs->last; level++) {
        const size_t index = level->first;
        const double slope = transition_value(drift, index) - transition_value(drift, index - 1);
        if (level->is_certain &&
            fabs(stairs->values[index] - stairs->values[index - 1]) > max_jump_per_slope * fabs(slope))
            return true;
    }
    return false;
}

/* Adds one drift if that explains the staircase better than steps do. Otherwise adds the highest step, and
 * treats the levels on each side of that step in the same way. */
static void add_transitions(struct arena *arena, struct transitions *out, struct staircase stairs)
{
    if (stairs.first == stairs.last)
        return;
    const struct ramp ramp = best_ramp(&stairs);
    if (ramp.drift.last + 1 - ramp.drift.first >= MIN_DRIFT_VALUES &&
        ramp.loss + drift_price < loss_of_steps(&stairs) && !hides_certain_step(&stairs, &ramp.drift)) {
        *PUSH(arena, out) = ramp.drift;
        return;
    }
    const struct level *top = stairs.last;
    for (const struct level *level = stairs.first + 1; level < stairs.last; level++)
        top = fabs(rise_to(level)) > fabs(rise_to(top)) ? level : top;
    add_transitions(arena, out, (struct staircase){stairs.values, stairs.noise, stairs.first, top - 1});
    *PUSH(arena, out) =
        (struct transition){false,         top[-1].first, top->end,      top->first, top->first,
                            top->earliest, top->latest,   top[-1].value, top->value, top->is_certain};
    add_transitions(arena, out, (struct staircase){stairs.values, stairs.noise, top, stairs.last});
}

struct transitions find_transitions(struct arena *arena, const double *values, const struct level_fit *fit)
{
    struct transitions transitions = {0};
    const struct level *end = fit->levels + fit->count;
    for (const struct level *first = fit->levels, *last = first; first + 1 < end; first = last) {
        while (last + 1 < end && (rise_to(last + 1) > 0) == (rise_to(first + 1) > 0))
            last++;
        add_transitions(arena, &transitions, (struct staircase){values, fit->noise, first, last});
    }
    return transitions;
}

static bool differ_by_at_least(double before, double after, double fraction)
{
    return before != after && fabs(after - before) >= fraction * fabs(before) * (1 - 1e-9);
}

struct transitions find_exact_transitions(struct arena *arena, const double *values, size_t count,
                                          double min_change)
{
    struct transitions transitions = {0};
    size_t anchor = 0; /* the last index at the level that was last reported */
    size_t pause = 0;
    for (size_t i = 1; i < count; i++) {
        struct transition *last = transitions.count ? &transitions.items[transitions.count - 1] : NULL;
        const bool is_step = differ_by_at_least(values[i - 1], values[i], min_change);
        const bool is_drifting = last && last->is_drift && anchor - last->last <= MAX_PAUSE_VALUES;
        pause = values[i] == values[i - 1] ? pause + 1 : 0;
        if (is_step)
            anchor = i - 1;
        else if (values[i] == values[anchor] || (is_drifting && pause > MAX_PAUSE_VALUES))
            anchor = i;
        if (!differ_by_at_least(values[anchor], values[i], min_change))
            continue;
        const bool extends_drift =
            !is_step && is_drifting && (last->after > last->before) == (values[i] > values[anchor]);
        if (!extends_drift) {
            last = PUSH(arena, &transitions);
            *last = (struct transition){!is_step,   anchor,         0, anchor + 1, 0, anchor + 1,
                                        anchor + 1, values[anchor], 0, false};
        }
        last->after = values[i];
        last->last = anchor = i;
        last->segment_end = i + 1;
    }
    return transitions;
}
