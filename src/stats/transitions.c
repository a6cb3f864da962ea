#include "src/stats/transitions.h"

#include <math.h>
#include <stdint.h>

#include "src/stats/robust.h"

enum { SHORTEST_DRIFT = 4, LONGEST_PAUSE = 10 }; /* places */

/* In units of capped_loss(): the price of a slope, and of each step after the first. */
static const double drift_price = 5, step_price = 4;

/* Levels that all rise, or all fall. */
struct stairs {
    const double *values;
    double noise;
    const struct level *first, *last;
};

struct ramp {
    struct move move;
    double loss;
};

static double progress(const struct move *move, size_t place)
{
    if (place < move->first || place >= move->last)
        return place >= move->last;
    return (double)(place + 1 - move->first) / (double)(move->last + 1 - move->first);
}

double move_value(const struct move *move, size_t place)
{
    return move->before + progress(move, place) * (move->after - move->before);
}

/* By least squares, with outliers drawn in to the stairs. */
static struct ramp ramp_between(const struct stairs *stairs, size_t first, size_t last)
{
    struct ramp ramp = {{true, stairs->first->first, stairs->last->end, first, last, first, first, 0, 0}, 0};
    const double margin = 2 * stairs->noise + fabs(stairs->last->value - stairs->first->value) / 2;
    const double low = fmin(stairs->first->value, stairs->last->value) - margin;
    const double high = fmax(stairs->first->value, stairs->last->value) + margin;
    const double count = (double)(ramp.move.end - ramp.move.from);
    double xs = 0, ys = 0, squares = 0, products = 0;
    for (size_t place = ramp.move.from; place < ramp.move.end; place++) {
        const double x = progress(&ramp.move, place), y = clamp(stairs->values[place], low, high);
        xs += x;
        ys += y;
        squares += x * x;
        products += x * y;
    }
    const double rise = (count * products - xs * ys) / (count * squares - xs * xs);
    ramp.move.before = (ys - rise * xs) / count;
    ramp.move.after = ramp.move.before + rise;
    for (size_t place = ramp.move.from; place < ramp.move.end; place++)
        ramp.loss += capped_loss((stairs->values[place] - move_value(&ramp.move, place)) / stairs->noise);
    return ramp;
}

/* Tries each end a stride earlier and later. */
static bool improve_ramp(const struct stairs *stairs, struct ramp *ramp, size_t stride)
{
    static const int8_t ways[][2] = {{-1, 1}, {1, -1}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const double loss = ramp->loss;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const size_t first = ramp->move.first + (size_t)ways[i][0] * stride;
        const size_t last = ramp->move.last + (size_t)ways[i][1] * stride;
        if (first <= ramp->move.from || first > last || last >= ramp->move.end)
            continue;
        const struct ramp tried = ramp_between(stairs, first, last);
        *ramp = tried.loss < ramp->loss ? tried : *ramp;
    }
    return ramp->loss < loss;
}

static struct ramp best_ramp(const struct stairs *stairs)
{
    struct ramp ramp = ramp_between(stairs, stairs->first->end, stairs->last->first);
    for (size_t stride = (ramp.move.end - ramp.move.from) / 3; stride > 0; stride /= 2)
        while (improve_ramp(stairs, &ramp, stride))
            continue;
    return ramp;
}

static double loss_of_steps(const struct stairs *stairs)
{
    double loss = step_price * (double)(stairs->last - stairs->first - 1);
    for (const struct level *level = stairs->first; level <= stairs->last; level++)
        for (size_t place = level->first; place < level->end; place++)
            loss += capped_loss((stairs->values[place] - level->value) / stairs->noise);
    return loss;
}

static double rise_to(const struct level *level)
{
    return level->value - level[-1].value;
}

/* One drift if that explains them better. If not, the highest step is one, and the rest are asked again. */
static void explain_stairs(struct arena *arena, struct moves *moves, struct stairs stairs)
{
    if (stairs.first == stairs.last)
        return;
    const struct ramp ramp = best_ramp(&stairs);
    if (ramp.move.last + 1 - ramp.move.first >= SHORTEST_DRIFT &&
        ramp.loss + drift_price < loss_of_steps(&stairs)) {
        *PUSH(arena, moves) = ramp.move;
        return;
    }
    const struct level *top = stairs.last;
    for (const struct level *level = stairs.first + 1; level < stairs.last; level++)
        top = fabs(rise_to(level)) > fabs(rise_to(top)) ? level : top;
    explain_stairs(arena, moves, (struct stairs){stairs.values, stairs.noise, stairs.first, top - 1});
    *PUSH(arena, moves) = (struct move){false,         top[-1].first, top->end,      top->first, top->first,
                                        top->earliest, top->latest,   top[-1].value, top->value};
    explain_stairs(arena, moves, (struct stairs){stairs.values, stairs.noise, top, stairs.last});
}

struct moves moves_of(struct arena *arena, const double *values, const struct fit *fit)
{
    struct moves moves = {0};
    const struct level *end = fit->levels + fit->count;
    for (const struct level *first = fit->levels, *last = first; first + 1 < end; first = last) {
        while (last + 1 < end && (rise_to(last + 1) > 0) == (rise_to(first + 1) > 0))
            last++;
        explain_stairs(arena, &moves, (struct stairs){values, fit->noise, first, last});
    }
    return moves;
}

static bool differ_by(double before, double after, double fraction)
{
    return before != after && fabs(after - before) >= fraction * fabs(before) * (1 - 1e-9);
}

struct moves exact_moves_of(struct arena *arena, const double *values, size_t count, double least_change)
{
    struct moves moves = {0};
    size_t anchor = 0; /* the last place at the level that was last reported */
    size_t pause = 0;
    for (size_t place = 1; place < count; place++) {
        struct move *last = moves.count ? &moves.items[moves.count - 1] : NULL;
        const bool is_step = differ_by(values[place - 1], values[place], least_change);
        const bool is_drifting = last && last->is_drift && anchor - last->last <= LONGEST_PAUSE;
        pause = values[place] == values[place - 1] ? pause + 1 : 0;
        if (is_step)
            anchor = place - 1;
        else if (values[place] == values[anchor] || (is_drifting && pause > LONGEST_PAUSE))
            anchor = place;
        if (!differ_by(values[anchor], values[place], least_change))
            continue;
        const bool goes_on =
            !is_step && is_drifting && (last->after > last->before) == (values[place] > values[anchor]);
        if (!goes_on) {
            last = PUSH(arena, &moves);
            *last =
                (struct move){!is_step, anchor, 0, anchor + 1, 0, anchor + 1, anchor + 1, values[anchor], 0};
        }
        last->after = values[place];
        last->last = anchor = place;
        last->end = place + 1;
    }
    return moves;
}
