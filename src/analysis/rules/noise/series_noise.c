#include "src/analysis/rules/noise/series_noise.h"

#include <math.h>

#include "src/stats/robust.h"

enum { MIN_FITTED_RUNS = 6, MAX_AVERAGED_RUNS = 20 };

/* In standard deviations. */
static const double huber_limit = 1.5, min_step = 10, outlier_cap = 4, confirming_limit = 3;

struct segment copy_without_gaps(struct arena *arena, const double *values, struct index_range range)
{
    struct segment present = {NEW(arena, double, range.end - range.first), 0};
    for (size_t i = range.first; i < range.end; i++)
        if (!isnan(values[i]))
            present.values[present.count++] = values[i];
    return present;
}

/* Appends to the window those of the runs that the table has, and returns where they lie in the window. */
static struct index_range add_runs(struct run_window *window, const struct series_table *table,
                                   struct run_range runs)
{
    const size_t first = window->count;
    for (const struct run_entry *run = runs.first; run != runs.end; run++) {
        const size_t index = series_table_run_index(table, run);
        if (index != SIZE_MAX)
            window->run_indexes[window->count++] = index;
    }
    return (struct index_range){first, window->count};
}

/* The columns of `compare` are no history of each other. Only the first may have one, from the cache. */
struct run_window select_run_window(struct arena *arena, const struct column_pair *pair)
{
    const struct series_table *table = pair->series_table;
    const struct machine *machine = table->run_sets->order->machine;
    const struct run_range current = run_set_runs(table->run_sets[pair->current]);
    const struct run_range reference = run_set_runs(table->run_sets[pair->reference]);
    const struct run_range recent = {table->recent.first, MAX(table->recent.first, current.first)};
    const bool has_columns = machine->has_columns;
    const bool is_in_history = has_columns
                                   ? reference.first == machine->runs
                                   : reference.first && reference.first->order->machine == machine &&
                                         reference.first >= recent.first && reference.end <= recent.end;
    const struct run_range before =
        has_columns ? machine_earlier_runs(machine)
                    : (struct run_range){recent.first, is_in_history ? reference.first : recent.end};

    struct run_window window = {.run_indexes = NEW(arena, size_t, 3 * series_table_run_count(table))};
    window.history = add_runs(&window, table, before);
    window.reference = add_runs(&window, table, reference);
    if (is_in_history && !has_columns)
        add_runs(&window, table, (struct run_range){reference.end, recent.end});
    window.history.end = is_in_history ? window.count : window.history.end;
    window.current = add_runs(&window, table, current);
    return window;
}

struct segments VEC_OF(struct segment);

/* A standard deviation from the median of the `degrees` successive differences. Of two middle differences the
 * lesser counts, since the other may be a step. */
static double robust_noise(struct arena *scratch, const struct segments *segments, size_t degrees)
{
    double *differences = NEW(scratch, double, degrees), *next = differences;
    for (size_t s = 0; s < segments->count; s++)
        for (size_t i = 1; i < segments->items[s].count; i++)
            *next++ = fabs(segments->items[s].values[i] - segments->items[s].values[i - 1]);
    return degrees ? select_nth(differences, degrees, (degrees - 1) / 2) * DEVIATIONS_PER_MAD / M_SQRT2 : 0;
}

static double lowest(struct segment segment)
{
    return aggregate_of(AGGREGATE_MIN, segment.values, segment.count);
}

static double highest(struct segment segment)
{
    return aggregate_of(AGGREGATE_MAX, segment.values, segment.count);
}

/* Splits the history at large steps only: a short history shows no smaller step for sure, and a false step
 * would hide noise. Sets `noise` to that of the unsplit history. */
static struct segments split_at_steps(struct arena *scratch, struct segment history, struct minimums floors,
                                      double *noise)
{
    struct segments segments = {0};
    *PUSH(scratch, &segments) = history;
    *noise = robust_noise(scratch, &segments, MAX(history.count, 1) - 1);
    floors.change = fmax(floors.change, min_step * *noise);
    if (history.count < MIN_FITTED_RUNS || highest(history) - lowest(history) < floors.change)
        return segments;
    segments.count = 0;
    const struct level_fit fit = fit_levels(scratch, history.values, history.count, floors, NULL);
    for (const struct level *level = fit.levels; level < fit.levels + fit.count; level++)
        *PUSH(scratch, &segments) =
            (struct segment){history.values + level->first, level->end - level->first};
    return segments;
}

/* Finds the segment that has the value before `end`, and returns MAX_AVERAGED_RUNS of its runs at most: those
 * that lead up to `end`, and later runs only if those are too few. */
static struct segment segment_around(const struct segments *segments, double *end)
{
    const struct segment *segment = segments->items;
    while (segment->values + segment->count < end)
        segment++;
    double *first = end - segment->values > MAX_AVERAGED_RUNS ? end - MAX_AVERAGED_RUNS : segment->values;
    return (struct segment){first,
                            MIN((size_t)(segment->values + segment->count - first), MAX_AVERAGED_RUNS)};
}

static double robust_mean(struct segment segment, double scale)
{
    return huber_mean(segment.values, segment.count, huber_limit * scale);
}

static double second_largest_residual(const struct segments *segments, double scale)
{
    double largest = 0, second = 0;
    for (size_t s = 0; s < segments->count; s++) {
        const struct segment segment = segments->items[s];
        const double level = robust_mean(segment, scale);
        for (size_t i = 0; i < segment.count; i++) {
            const double residual = fabs(segment.values[i] - level);
            second = fmax(second, fmin(residual, largest));
            largest = fmax(largest, residual);
        }
    }
    return second;
}

/* Sets `above`, `below` and `noise`. The noise is half from successive differences, and half from residuals,
 * which see slow noise too. `scale` is a rough noise, by which outliers are capped. */
static void set_noise(struct series_noise *stats, const struct segments *segments, double scale,
                      enum outliers outliers)
{
    const double recurring = outliers == OUTLIERS_MAY_RECUR ? second_largest_residual(segments, scale) : 0;
    const double max_square = pow(fmax(outlier_cap * scale, recurring), 2);
    double differences = 0, above = 0, below = 0;
    for (size_t s = 0; s < segments->count; s++) {
        const struct segment segment = segments->items[s];
        const double level = robust_mean(segment, scale);
        for (size_t i = 0; i < segment.count; i++) {
            const double residual = segment.values[i] - level;
            const double rise = i ? segment.values[i] - segment.values[i - 1] : 0;
            const double square = MIN(residual * residual, max_square), upward = square * (residual > 0);
            above += upward;
            below += square - upward;
            differences += MIN(rise * rise / 2, max_square);
        }
    }
    stats->above = above;
    stats->below = below;
    stats->noise = stats->degrees ? sqrt((differences + above + below) / 2 / (double)stats->degrees) : NAN;
}

struct series_noise estimate_series_noise(struct arena *scratch, const struct run_window *window,
                                          const double *values, struct minimums floors,
                                          enum outliers outliers)
{
    const struct segment history = copy_without_gaps(scratch, values, window->history);
    const struct segment reference = copy_without_gaps(scratch, values, window->reference);
    const struct segment current = copy_without_gaps(scratch, values, window->current);
    double unsplit_noise;
    struct segments segments = split_at_steps(scratch, history, floors, &unsplit_noise);
    const bool is_split = segments.count > 1;
    const struct segment latest = segment_around(&segments, history.values + history.count);
    const struct index_range to_reference = {0, window->reference.end};
    struct segment level = reference;
    if (window->reference.end <= window->history.end)
        level = segment_around(&segments,
                               history.values + copy_without_gaps(scratch, values, to_reference).count);
    else
        *PUSH(scratch, &segments) = reference;
    *PUSH(scratch, &segments) = current;

    struct series_noise stats = {
        .current_runs = current.count, .reference_runs = reference.count, .level_runs = level.count};
    stats.are_ranges_disjoint = highest(reference) < lowest(current) || highest(current) < lowest(reference);
    for (size_t i = 0; i < segments.count; i++)
        stats.degrees += MAX(segments.items[i].count, 1) - 1;
    const bool is_history_all = !is_split && stats.degrees + 1 == history.count;
    const double scale =
        fmax(is_history_all ? unsplit_noise : robust_noise(scratch, &segments, stats.degrees), floors.noise);
    set_noise(&stats, &segments, scale, outliers);
    stats.current = robust_mean(current, scale);
    stats.reference = robust_mean(reference, scale);
    stats.level = robust_mean(level, scale);
    const bool is_level_latest = latest.values == level.values && latest.count == level.count;
    stats.latest = is_level_latest ? stats.level : robust_mean(latest, scale);
    stats.nearest = stats.current > stats.level ? lowest(current) : highest(current);
    if (fabs(stats.current - stats.latest) < confirming_limit * scale &&
        fabs(stats.latest - stats.level) > 2 * confirming_limit * scale)
        stats.confirming_runs = latest.count;
    return stats;
}
