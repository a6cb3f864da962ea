#include "src/import/harnesses/google/counters.h"

#include <math.h>

/* How a counter depends on the benchmark's time. */
enum dependence { DEPENDENCE_UNKNOWN, CONSTANT, INVERSE, PROPORTIONAL };

/* One counter of a benchmark against one of its two times. `counter` and `time` index each row's values. */
struct counter_and_time {
    struct google_row *const *rows;
    size_t count;
    size_t counter, time;
    struct scale to_seconds;
};

struct metric_spec google_metric_for_counter(const char *name)
{
    /* A bare "bytes" is as often a rate as a size. */
    const bool may_be_rate = is_rate_name(name) || is_one_of(name, "bytes|total_bytes|totalbytes") ||
                             has_word(name, "rate|throughput|bandwidth|flops|gflops");
    return (struct metric_spec){.name = name,
                                .importance = may_be_rate ? IMPORTANCE_MINOR : IMPORTANCE_NORMAL};
}

/* The row's value at `index` if it is of the same column as in the first row; else NULL. */
static struct google_value *matching_value(struct google_row *const *rows, size_t row, size_t index)
{
    struct google_value *value = index < rows[row]->values.count ? &rows[row]->values.items[index] : NULL;
    return value && text_equal(value->metric.name, rows[0]->values.items[index].metric.name) ? value : NULL;
}

/* The range over the rows of log(counter^counter_power * time^time_power); NAN unless all are positive. */
static double log_range(const struct counter_and_time *pair, double counter_power, double time_power)
{
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < pair->count; i++) {
        const struct google_value *counter = matching_value(pair->rows, i, pair->counter);
        const struct google_value *time = matching_value(pair->rows, i, pair->time);
        const double logarithm =
            counter && time ? counter_power * log(counter->number) + time_power * log(time->number) : NAN;
        if (!isfinite(logarithm))
            return NAN;
        low = fmin(low, logarithm);
        high = fmax(high, logarithm);
    }
    return high - low;
}

/* How the counter depends on the time, going by the repetitions. The product of a rate and the time varies
 * far less than the time does. A rate from the program's own clock leaves some variation, so `share` of it is
 * allowed, which an unrelated counter stays within once in a thousand. */
static enum dependence dependence_across_rows(const struct counter_and_time *pair)
{
    const double chance = 1e-3, max_share = 0.3;
    const double rounding = 2e-5; /* of CSV's six digits */
    const double range = log_range(pair, 0, 1);
    if (!(range > 10 * rounding))
        return DEPENDENCE_UNKNOWN;
    const double share = fmin(pow(chance, 1 / (double)(pair->count - 1)), max_share);
    if (log_range(pair, 1, 1) <= fmax(share * range, rounding))
        return INVERSE;
    if (log_range(pair, 1, -1) <= rounding)
        return PROPORTIONAL;
    return log_range(pair, 1, 0) == 0 ? CONSTANT : DEPENDENCE_UNKNOWN;
}

static bool is_whole(double number)
{
    return fabs(number - round(number)) <= 1e-14 * number;
}

/* Whether the number is whole and positive. Past the upper bound, too many doubles are whole to mean much. */
static bool is_count(double number)
{
    return number > 0.5 && number < 1e11 && is_whole(number);
}

/* The dependence that the first row shows. JSON has all digits, so a rate times the time gives back the whole
 * number counted, for one iteration or all. That proves nothing if the counter itself is a round number. */
static enum dependence dependence_in_row(const struct counter_and_time *pair)
{
    const struct google_row *row = pair->rows[0];
    const double counter = row->values.items[pair->counter].number;
    const double seconds = scaled(row->values.items[pair->time].number, pair->to_seconds);
    if (!is_whole(100 * counter) &&
        (is_count(counter * seconds) || is_count(counter * seconds * row->iterations)))
        return INVERSE;
    return is_count(seconds / counter) && !is_whole(100 * seconds) ? PROPORTIONAL : DEPENDENCE_UNKNOWN;
}

static enum dependence find_dependence(struct google_row *const *rows, size_t count, size_t counter,
                                       const size_t times[GOOGLE_TIME_COUNT])
{
    struct arena arena = {0};
    enum dependence found = DEPENDENCE_UNKNOWN;
    for (size_t i = 0; i < GOOGLE_TIME_COUNT && found == DEPENDENCE_UNKNOWN; i++) {
        if (times[i] == SIZE_MAX)
            continue;
        const struct counter_and_time pair = {
            rows, count, counter, times[i],
            unit_parse(&arena, rows[0]->values.items[times[i]].metric.unit).scale};
        found = dependence_across_rows(&pair);
        found = found == DEPENDENCE_UNKNOWN ? dependence_in_row(&pair) : found;
    }
    arena_release(&arena);
    return found;
}

static struct metric_spec apply_dependence(struct metric_spec spec, enum dependence dependence)
{
    if (dependence == CONSTANT) { /* state a direction, so that none comes from a rate of this name */
        struct metric metric = {.name = spec.name, .unit = ""};
        metric_guess_unknowns(&metric);
        spec.better = metric.better;
        return spec;
    }
    spec.better = dependence == PROPORTIONAL           ? BETTER_LOWER
                  : is_failure_or_cost_name(spec.name) ? BETTER_UNKNOWN
                                                       : BETTER_HIGHER;
    spec.exactness = MEASURED;
    spec.importance = IMPORTANCE_MINOR;
    return spec;
}

void google_state_rate(struct google_value *value, bool is_inverted)
{
    if (value->kind != GOOGLE_COUNTER)
        return;
    value->kind = GOOGLE_STATED_RATE;
    value->metric = apply_dependence(value->metric, is_inverted ? PROPORTIONAL : INVERSE);
}

void google_classify_counters(struct google_row *const *rows, size_t count)
{
    const struct google_value *values = rows[0]->values.items;
    size_t times[GOOGLE_TIME_COUNT] = {SIZE_MAX, SIZE_MAX};
    for (size_t i = 0, found = 0; i < rows[0]->values.count && found < GOOGLE_TIME_COUNT; i++)
        if (values[i].kind == GOOGLE_TIME)
            times[found++] = i;
    for (size_t i = 0; i < rows[0]->values.count; i++) {
        const enum dependence dependence =
            values[i].kind == GOOGLE_COUNTER ? find_dependence(rows, count, i, times) : DEPENDENCE_UNKNOWN;
        for (size_t row = 0; dependence != DEPENDENCE_UNKNOWN && row < count; row++) {
            struct google_value *value = matching_value(rows, row, i);
            if (value)
                value->metric = apply_dependence(value->metric, dependence);
        }
    }
}
