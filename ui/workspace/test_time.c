#include "ui/workspace/test_time.h"

#include "db/read/measurements.h"
#include "src/analysis/profile/growth.h"
#include "src/base/text.h"

static const struct order *order_of(const struct workspace *workspace, const struct profile_file_entry *entry)
{
    for (size_t i = 0; i < workspace->machines.count; i++) {
        const struct machine *machine = workspace->machines.items[i];
        for (size_t j = 0; text_equal(machine->name, entry->machine) && j < machine->order_count; j++)
            if (text_equal(machine->orders[j].stored_label, entry->order))
                return &machine->orders[j];
    }
    return NULL;
}

/* The series that says best how long the test takes; NULL if none does. */
static const struct series *timing_series(const struct series_list *list, const char *test)
{
    const struct series *first = NULL;
    for (size_t i = 0; i < list->count; i++) {
        const struct series *series = &list->items[i].series;
        const struct metric *metric = series->metric;
        if (!text_equal(series->test, test) || metric->is_muted || test_seconds(metric, 1) == 0)
            continue;
        if (metric->importance == IMPORTANCE_HEADLINE)
            return series;
        first = !first && metric->importance == IMPORTANCE_NORMAL ? series : first;
    }
    return first;
}

struct test_time test_time_of(struct arena *arena, const struct metric *metric, double value)
{
    return (struct test_time){arena_copy(arena, metric->name), test_seconds(metric, value),
                              !text_equal(metric->unit, "s")};
}

struct test_time workspace_test_time(const struct workspace *workspace, struct arena *arena,
                                     const struct profile_file_entry *entry)
{
    const struct order *order = *entry->test ? order_of(workspace, entry) : NULL;
    struct arena scratch = {0};
    struct series_list list = {0};
    struct history history;
    struct test_time time = {0};
    struct diag unused; /* without the time, shares are compared */
    const bool has_list =
        order && db_read_series_list(workspace->db, &scratch, order->machine, &list, &unused);
    const struct series *series = has_list ? timing_series(&list, entry->test) : NULL;
    if (series && db_read_history(workspace->db, &scratch, order->machine, series, &history, &unused)) {
        const struct measurement *side = history_measurement(&scratch, &history, (struct run_set){order, 0});
        time = test_time_of(arena, history.metric, measurement_centre(side));
    }
    arena_release(&scratch);
    return time;
}
