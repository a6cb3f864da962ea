#include "src/analysis/rules/noise/shards.h"

#include <math.h>

/* The series of one metric, and which of them each merged run of one order has so far. */
struct order_merge {
    const struct series_table *table;
    const struct metric_group *group;
    VEC(bool *) has_series;
};

static bool has_centre(const struct order_merge *merge, size_t series, size_t run_index)
{
    return !isnan(merge->table->series.items[merge->group->items[series]].centres[run_index]);
}

static bool shares_series(const struct order_merge *merge, const bool *has_series, size_t run_index)
{
    for (size_t i = 0; i < merge->group->count; i++)
        if (has_series[i] && has_centre(merge, i, run_index))
            return true;
    return false;
}

/* Returns the index, among the order's merged runs, of the one that the run has joined. */
static size_t add_to_merge(struct arena *scratch, struct order_merge *merge, size_t run_index)
{
    size_t joined = 0;
    while (joined < merge->has_series.count &&
           shares_series(merge, merge->has_series.items[joined], run_index))
        joined++;
    if (joined == merge->has_series.count)
        *PUSH(scratch, &merge->has_series) = NEW(scratch, bool, merge->group->count);
    for (size_t i = 0; i < merge->group->count; i++)
        merge->has_series.items[joined][i] |= has_centre(merge, i, run_index);
    return joined;
}

/* The end of the window's runs, from `first` on, that are of one order and cross the edge of no range. */
static size_t end_of_order(const struct run_window *window, const struct series_table *table, size_t first)
{
    const struct order *order = series_table_run(table, window->run_indexes[first])->order;
    const struct run_ranges ranges = window->ranges;
    size_t end = first + 1;
    while (end < window->count && series_table_run(table, window->run_indexes[end])->order == order &&
           end != ranges.history.end && end != ranges.reference.first && end != ranges.reference.end &&
           end != ranges.current.first)
        end++;
    return end;
}

/* `starts` has, for each edge of a range, the number of merged runs before that position. */
static struct index_range merged_range(const size_t *starts, struct index_range range)
{
    return (struct index_range){starts[range.first], starts[range.end]};
}

struct run_window merge_shards(struct arena *arena, const struct run_window *window,
                               const struct series_table *table, const struct metric_group *group)
{
    struct arena scratch = {0};
    struct run_window merged = *window;
    struct shard *shards = NEW(arena, struct shard, window->count);
    size_t *starts = NEW(arena, size_t, window->count + 1);
    for (size_t first = 0, end; first < window->count; first = end, arena_rewind(&scratch)) {
        struct order_merge merge = {table, group, {0}};
        end = end_of_order(window, table, first);
        for (size_t i = first; i < end; i++) {
            const size_t run_index = window->run_indexes[i];
            const size_t joined = end - first > 1 ? add_to_merge(&scratch, &merge, run_index) : 0;
            shards[i] = (struct shard){run_index, starts[first] + joined};
        }
        starts[end] = starts[first] + MAX(merge.has_series.count, 1);
    }
    arena_release(&scratch);
    merged.count = starts[window->count];
    if (merged.count == window->count)
        return *window;
    merged.shards = shards;
    merged.shard_count = window->count;
    merged.run_indexes = NEW(arena, size_t, merged.count);
    for (size_t i = 0; i < merged.count; i++)
        merged.run_indexes[i] = i;
    merged.ranges = (struct run_ranges){merged_range(starts, window->ranges.history),
                                        merged_range(starts, window->ranges.reference),
                                        merged_range(starts, window->ranges.current)};
    return merged;
}

const double *centres_in_window(struct arena *arena, const struct run_window *window,
                                const struct series *series)
{
    if (!window->shards)
        return series->centres;
    double *centres = NEW(arena, double, window->count);
    for (size_t i = 0; i < window->count; i++)
        centres[i] = NAN;
    for (const struct shard *shard = window->shards; shard < window->shards + window->shard_count; shard++)
        if (!isnan(series->centres[shard->run_index]))
            centres[shard->position] = series->centres[shard->run_index];
    return centres;
}
