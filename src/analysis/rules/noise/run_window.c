#include "src/analysis/rules/noise/run_window.h"

#include "src/stats/robust.h"

/* Appends to the window those of the runs that the table has, and returns where they lie in the window.
 * Shards take one place together. */
static struct index_range add_runs(struct run_window *window, const struct series_table *table,
                                   struct run_range runs)
{
    const size_t first = window->count;
    for (const struct run_entry *run = runs.first; run != runs.end; run++) {
        const size_t index = series_table_run_index(table, run);
        bool is_new = index != SIZE_MAX;
        for (size_t i = first; is_new && i < window->count; i++)
            is_new = window->run_indexes[i] != index;
        if (is_new)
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

    struct run_window window = {.run_indexes = NEW(arena, size_t, 3 * table->centre_count)};
    window.ranges.history = add_runs(&window, table, before);
    window.ranges.reference = add_runs(&window, table, reference);
    if (is_in_history && !has_columns)
        add_runs(&window, table, (struct run_range){reference.end, recent.end});
    window.ranges.history.end = is_in_history ? window.count : window.ranges.history.end;
    window.has_run_between =
        !has_columns && window.ranges.history.end && window.ranges.history.end != window.ranges.reference.end;
    window.ranges.current = add_runs(&window, table, current);
    return window;
}

static size_t count_present(const bool *is_present, size_t end)
{
    size_t count = 0;
    for (size_t i = 0; i < end; i++)
        count += is_present[i];
    return count;
}

static struct index_range present_range(const bool *is_present, struct index_range range)
{
    return (struct index_range){count_present(is_present, range.first), count_present(is_present, range.end)};
}

struct present_runs select_present_runs(struct arena *arena, const struct run_window *window,
                                        const bool *is_present)
{
    struct present_runs runs = {NEW(arena, uint16_t, window->count),
                                .ranges = {present_range(is_present, window->ranges.history),
                                           present_range(is_present, window->ranges.reference),
                                           present_range(is_present, window->ranges.current)}};
    for (size_t i = 0; i < window->count; i++)
        if (is_present[i])
            runs.positions[runs.count++] = (uint16_t)i;
    return runs;
}

double unrepeated_part(struct segment runs, double sign)
{
    if (runs.count < 2)
        return 0;
    const double reached = select_nth(runs.values, runs.count, (runs.count - (sign > 0)) / 2);
    return sign * (select_median(runs.values, runs.count) - reached);
}
