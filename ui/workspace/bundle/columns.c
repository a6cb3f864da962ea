#include "ui/workspace/bundle/columns.h"

#include "src/base/path.h"
#include "ui/workspace/compare_sources.h"
#include "ui/workspace/open.h"

/* Whether a run of the history is one of the column's. Ids last only in a bundle, which is not imported anew.
 */
static bool column_has_run(const struct order *column, const struct run_entry *run, bool is_bundle)
{
    for (size_t i = 0; i < column->run_count; i++)
        if (is_bundle ? column->runs[i].id == run->id : text_equal(column->runs[i].source, run->source))
            return true;
    return false;
}

/* Adds the history's runs that are in the column, unless `runs` has them from another machine's column. */
static void add_runs_of_column(struct arena *arena, const struct order *column,
                               const struct workspace *history, struct run_list *runs)
{
    for (size_t i = 0; i < history->machines.count; i++) {
        const struct machine *machine = history->machines.items[i];
        for (const struct run_entry *run = machine->runs; run < machine->runs + machine->run_count; run++) {
            bool is_new = column_has_run(column, run, history->is_bundle);
            for (size_t j = 0; is_new && j < runs->count; j++)
                is_new = runs->items[j] != run;
            if (is_new)
                *PUSH(arena, runs) = run;
        }
    }
}

/* Empty if a column has no run in the history, which stores equal runs only once. */
static struct bundled_columns match_columns(struct arena *arena, const struct machines *compared,
                                            const struct workspace *history)
{
    struct bundled_columns columns = {0};
    for (size_t i = 0; i < compared->count; i++)
        for (size_t j = 0; j < compared->items[i]->order_count; j++) {
            const struct order *order = &compared->items[i]->orders[j]; /* its id is the column's number */
            while (columns.count <= (size_t)order->id)
                PUSH(arena, &columns);
            columns.items[order->id].label = arena_copy(arena, order->label);
            add_runs_of_column(arena, order, history, &columns.items[order->id].runs);
        }
    for (size_t i = 0; i < columns.count; i++)
        if (!columns.items[i].runs.count)
            return (struct bundled_columns){0};
    return columns;
}

bool open_columns_as_history(const struct workspace *compared, struct workspace *history,
                             struct bundled_columns *columns, struct diag *diag)
{
    *history = (struct workspace){.options = compared->options, .listener = compared->listener};
    const struct input_spec input = {.paths = column_files(&history->arena, &compared->input, NULL)};
    if (!workspace_open(history, &input, diag))
        return false;
    history->settings = compared->settings;
    history->edit_log.edits = compared->edit_log.edits;
    *columns = match_columns(&history->arena, &compared->machines, history);
    return columns->count ||
           FAIL(diag, NOWHERE,
                "Two columns have the same results, or a file has changed; R reads the files again.");
}

struct bundled_columns columns_of_two_paths(struct arena *arena, const struct workspace *history)
{
    const struct texts *paths = &history->input.paths;
    struct bundled_columns columns = {0};
    if (paths->count != 2 || is_stream(paths->items[0]) || is_stream(paths->items[1]))
        return columns;
    struct diag unused;
    const struct workspace_listener silent = {.is_cancelled = history->listener->is_cancelled};
    struct workspace compared = {.options = history->options,
                                 .listener = &silent,
                                 .input = {*paths, READ_AS_EITHER},
                                 .db = db_open_in_memory(&unused)};
    if (compared.db && load_columns(&compared, &unused))
        columns = match_columns(arena, &compared.machines, history);
    workspace_close(&compared);
    return columns;
}
