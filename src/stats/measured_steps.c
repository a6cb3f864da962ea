#include "src/stats/measured_steps.h"

#include <math.h>

#include "src/stats/robust.h"
#include "src/stats/visible_steps.h"

static const double min_kept_jump = M_LN2; /* a doubling */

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
static bool revise_visible_step(const double *values, const struct level *level, double *support)
{
    const size_t first = level->first;
    const double middle = (values[first - 1] + values[first]) / 2;
    const bool holds_before = stays_beyond(values, level - 1, first - 1, middle),
               holds_after = stays_beyond(values, level, first, middle);
    if (holds_before && holds_after)
        return false;
    if (fabs(values[first] - values[first - 1]) < min_kept_jump)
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
            is_revised = revise_visible_step(values, level, support) || is_revised;
    return is_revised;
}

static bool is_clearly_at(double value, double level, double other_level, double noise)
{
    return capped_loss((value - other_level) / noise) - capped_loss((value - level) / noise) >
           MAX_PLAUSIBLE_LOSS;
}

/* The start of a step, moved past the neighbouring values that clearly belong to the other level. */
static size_t measured_start(const struct transition *step, const double *values, double noise)
{
    const double before = median_of(values + step->segment_first, step->first - step->segment_first),
                 after = median_of(values + step->first, step->segment_end - step->first);
    size_t start = step->first;
    while (start > step->segment_first + 1 && is_clearly_at(values[start - 1], after, before, noise))
        start--;
    while (start + 1 < step->segment_end && is_clearly_at(values[start], before, after, noise))
        start++;
    return start;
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

void place_steps_as_measured(struct arena *scratch, struct fitted_series *series,
                             const atomic_size_t *step_counts)
{
    if (!series->transitions.count)
        return;
    const double noise = fmax(estimate_noise(scratch, series->values, series->count), series->floors.noise);
    for (size_t i = 0; i < series->transitions.count; i++) {
        struct transition *step = &series->transitions.items[i];
        if (step->is_drift || step->is_certain)
            continue;
        const size_t start = measured_start(step, series->values, noise);
        step->earliest = MIN(step->earliest, start);
        step->latest = MAX(step->latest, start);
        if (step_counts[series->points[start]])
            move_step(&series->transitions, i, start);
    }
}
