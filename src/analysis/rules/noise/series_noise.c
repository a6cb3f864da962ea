#include "src/analysis/rules/noise/series_noise.h"

#include <math.h>

#include "src/stats/robust.h"
#include "src/stats/summary.h"

enum { MIN_FITTED = 6, MAX_AVERAGED = 20 }; /* runs */

static const double huber_reach = 1.5, least_step = 10, outlier_cap = 4, lasting_reach = 3; /* deviations */

double *values_present(struct arena *arena, const double *values, struct span span, size_t *count)
{
    double *present = NEW(arena, double, span.end - span.first), *end = present;
    for (size_t i = span.first; i < span.end; i++)
        if (!isnan(values[i]))
            *end++ = values[i];
    *count = (size_t)(end - present);
    return present;
}

static struct span add_runs(struct timeline *timeline, const struct series_table *series_table,
                            struct run_range runs)
{
    const size_t first = timeline->count;
    for (const struct run_entry *run = runs.first; run != runs.end; run++) {
        const size_t place = series_table_run_index(series_table, run);
        if (place != SIZE_MAX)
            timeline->places[timeline->count++] = place;
    }
    return (struct span){first, timeline->count};
}

/* Columns are no history of each other. Only the first may have one, from the cache. */
struct timeline timeline_of(struct arena *arena, const struct column_pair *pair)
{
    const struct series_table *series_table = pair->series_table;
    const struct machine *machine = series_table->run_sets->order->machine;
    const struct run_range current = run_set_runs(series_table->run_sets[pair->current]);
    const struct run_range reference = run_set_runs(series_table->run_sets[pair->reference]);
    const struct run_range recent = {series_table->recent.first,
                                     MAX(series_table->recent.first, current.first)};
    const bool has_columns = machine->has_columns;
    const bool is_in_history = has_columns
                                   ? reference.first == machine->runs
                                   : reference.first && reference.first->order->machine == machine &&
                                         reference.first >= recent.first && reference.end <= recent.end;
    const struct run_range before =
        has_columns ? machine_earlier_runs(machine)
                    : (struct run_range){recent.first, is_in_history ? reference.first : recent.end};

    struct timeline timeline = {.places = NEW(arena, size_t, 3 * series_table_run_count(series_table))};
    timeline.history = add_runs(&timeline, series_table, before);
    timeline.reference = add_runs(&timeline, series_table, reference);
    if (is_in_history && !has_columns)
        add_runs(&timeline, series_table, (struct run_range){reference.end, recent.end});
    timeline.history.end = is_in_history ? timeline.count : timeline.history.end;
    timeline.current = add_runs(&timeline, series_table, current);
    return timeline;
}

/* Runs that differ only by chance. */
struct stretch {
    const double *values;
    size_t count;
};

struct stretches VEC_OF(struct stretch);

static struct stretch without_gaps(struct arena *scratch, const double *values, struct span span)
{
    struct stretch stretch;
    stretch.values = values_present(scratch, values, span, &stretch.count);
    return stretch;
}

/* From successive differences. Of two, the lesser counts, since the other may be a step. */
static double robust_noise(struct arena *scratch, const struct stretches *stretches, size_t degrees)
{
    double *differences = NEW(scratch, double, degrees), *next = differences;
    for (const struct stretch *stretch = stretches->items; stretch < stretches->items + stretches->count;
         stretch++)
        for (size_t i = 1; i < stretch->count; i++)
            *next++ = fabs(stretch->values[i] - stretch->values[i - 1]);
    return degrees ? select_nth(differences, degrees, (degrees - 1) / 2) * DEVIATIONS_PER_MAD / M_SQRT2 : 0;
}

/* So few runs show only large steps for sure. Taking chance for one would hide noise.
 * Sets `noise` to that of the history as a whole. */
static struct stretches split_at_steps(struct arena *scratch, struct stretch history, struct floors floors,
                                       double *noise)
{
    struct stretches stretches = {0};
    *PUSH(scratch, &stretches) = history;
    *noise = robust_noise(scratch, &stretches, MAX(history.count, 1) - 1);
    if (history.count < MIN_FITTED)
        return stretches;
    floors.change = fmax(floors.change, least_step * *noise);
    if (aggregate_of(AGGREGATE_MAX, history.values, history.count) -
            aggregate_of(AGGREGATE_MIN, history.values, history.count) <
        floors.change)
        return stretches;
    stretches.count = 0;
    const struct fit fit = fit_levels(scratch, history.values, history.count, floors, NULL);
    for (const struct level *level = fit.levels; level < fit.levels + fit.count; level++)
        *PUSH(scratch, &stretches) =
            (struct stretch){history.values + level->first, level->end - level->first};
    return stretches;
}

/* The part of a stretch that leads up to, or else surrounds, the value before `end`. */
static struct stretch stretch_near(const struct stretches *stretches, const double *end)
{
    const struct stretch *stretch = stretches->items;
    while (stretch->values + stretch->count < end)
        stretch++;
    const double *first = end - stretch->values > MAX_AVERAGED ? end - MAX_AVERAGED : stretch->values;
    return (struct stretch){first, MIN((size_t)(stretch->values + stretch->count - first), MAX_AVERAGED)};
}

static double second_widest_offset(const struct stretches *stretches, double scale)
{
    double widest = 0, second = 0;
    for (const struct stretch *stretch = stretches->items; stretch < stretches->items + stretches->count;
         stretch++) {
        const double level = huber_mean(stretch->values, stretch->count, huber_reach * scale);
        for (size_t i = 0; i < stretch->count; i++) {
            const double offset = fabs(stretch->values[i] - level);
            second = fmax(second, fmin(offset, widest));
            widest = fmax(widest, offset);
        }
    }
    return second;
}

/* Half from the differences between runs, and half from their offsets, which see slow noise too. */
static void add_noise(struct record *record, const struct stretches *stretches, double scale,
                      enum outliers outliers)
{
    const double recurring = outliers == OUTLIERS_MAY_RECUR ? second_widest_offset(stretches, scale) : 0;
    const double most = pow(fmax(outlier_cap * scale, recurring), 2);
    double differences = 0, above = 0, below = 0;
    for (const struct stretch *stretch = stretches->items; stretch < stretches->items + stretches->count;
         stretch++) {
        const double level = huber_mean(stretch->values, stretch->count, huber_reach * scale);
        for (size_t i = 0; i < stretch->count; i++) {
            const double offset = stretch->values[i] - level,
                         rise = i ? stretch->values[i] - stretch->values[i - 1] : 0;
            const double square = MIN(offset * offset, most), upward = square * (offset > 0);
            above += upward;
            below += square - upward;
            differences += MIN(rise * rise / 2, most);
        }
    }
    record->above = above;
    record->below = below;
    record->noise = record->degrees ? sqrt((differences + above + below) / 2 / (double)record->degrees) : NAN;
}

static bool lies_below(struct stretch low, struct stretch high)
{
    return aggregate_of(AGGREGATE_MAX, low.values, low.count) <
           aggregate_of(AGGREGATE_MIN, high.values, high.count);
}

struct record record_of(struct arena *scratch, const struct timeline *timeline, const double *values,
                        struct floors floors, enum outliers outliers)
{
    const struct stretch history = without_gaps(scratch, values, timeline->history);
    const struct stretch reference = without_gaps(scratch, values, timeline->reference);
    const struct stretch current = without_gaps(scratch, values, timeline->current);
    double unsplit_noise;
    struct stretches stretches = split_at_steps(scratch, history, floors, &unsplit_noise);
    const bool is_split = stretches.count > 1;
    const struct stretch latest = stretch_near(&stretches, history.values + history.count);
    struct stretch level = reference;
    if (timeline->reference.end <= timeline->history.end)
        level = stretch_near(
            &stretches,
            history.values + without_gaps(scratch, values, (struct span){0, timeline->reference.end}).count);
    else
        *PUSH(scratch, &stretches) = reference;
    *PUSH(scratch, &stretches) = current;

    struct record record = {.current_runs = current.count,
                            .reference_runs = reference.count,
                            .level_runs = level.count,
                            .is_apart = lies_below(reference, current) || lies_below(current, reference)};
    for (size_t i = 0; i < stretches.count; i++)
        record.degrees += MAX(stretches.items[i].count, 1) - 1;
    const bool is_history_all = !is_split && record.degrees + 1 == history.count;
    const double scale = fmax(
        is_history_all ? unsplit_noise : robust_noise(scratch, &stretches, record.degrees), floors.noise);
    add_noise(&record, &stretches, scale, outliers);
    record.current = huber_mean(current.values, current.count, huber_reach * scale);
    record.reference = huber_mean(reference.values, reference.count, huber_reach * scale);
    record.level = huber_mean(level.values, level.count, huber_reach * scale);
    record.latest = latest.values == level.values && latest.count == level.count
                        ? record.level
                        : huber_mean(latest.values, latest.count, huber_reach * scale);
    record.nearest = aggregate_of(record.current > record.level ? AGGREGATE_MIN : AGGREGATE_MAX,
                                  current.values, current.count);
    if (fabs(record.current - record.latest) < lasting_reach * scale &&
        fabs(record.latest - record.level) > 2 * lasting_reach * scale)
        record.lasted = latest.count;
    return record;
}
