#include "ui/workspace/bundle/columns.h"

#include "db/read/stored_run.h"
#include "src/base/path.h"
#include "ui/workspace/compare_sources.h"
#include "ui/workspace/open.h"

struct candidate {
    const struct run_entry *run;
    uint64_t digest;
};

struct matcher {
    struct arena *arena;
    const struct workspace *compared;
    VEC(struct candidate) candidates; /* all runs of the history */
};

static bool is_listed(const struct run_list *runs, const struct run_entry *run)
{
    for (size_t i = 0; i < runs->count; i++)
        if (runs->items[i] == run)
            return true;
    return false;
}

/* The history's run with the results of `wanted`, other than those `taken`; NULL if there is none. It is the
 * run from the same file, or else the only equal run, since a history stores two files' equal runs once. Ids
 * last only in a bundle, which is not imported anew. */
static const struct run_entry *find_in_history(const struct matcher *matcher, const struct run_entry *wanted,
                                               const struct run_list *taken)
{
    const uint64_t digest = db_results_digest(matcher->compared->db, wanted->id);
    const struct run_entry *equal = NULL;
    size_t equal_count = 0;
    for (size_t i = 0; digest && i < matcher->candidates.count; i++) {
        const struct run_entry *run = matcher->candidates.items[i].run;
        if (matcher->candidates.items[i].digest != digest || is_listed(taken, run))
            continue;
        if (matcher->compared->is_bundle ? run->id == wanted->id : text_equal(run->source, wanted->source))
            return run;
        equal = run;
        equal_count++;
    }
    return equal_count == 1 ? equal : NULL;
}

/* Adds the history's run for each run of the column. False if the history lacks one. */
static bool add_runs_of_column(const struct matcher *matcher, const struct order *column,
                               struct run_list *runs)
{
    for (size_t i = 0; i < column->run_count; i++) {
        const struct run_entry *run = find_in_history(matcher, &column->runs[i], runs);
        if (!run)
            return false;
        *PUSH(matcher->arena, runs) = run;
    }
    return true;
}

static void add_candidates(struct matcher *matcher, const struct workspace *history)
{
    for (size_t i = 0; i < history->machines.count; i++) {
        const struct machine *machine = history->machines.items[i];
        for (const struct run_entry *run = machine->runs; run < machine->runs + machine->run_count; run++)
            *PUSH(matcher->arena, &matcher->candidates) =
                (struct candidate){run, db_results_digest(history->db, run->id)};
    }
}

/* Empty unless the history has every run of every column, since other runs could give other verdicts. */
static struct bundled_columns match_columns(struct arena *arena, const struct workspace *compared,
                                            const struct workspace *history)
{
    struct matcher matcher = {.arena = arena, .compared = compared};
    struct bundled_columns columns = {0};
    add_candidates(&matcher, history);
    for (size_t i = 0; i < compared->machines.count; i++) {
        const struct machine *machine = compared->machines.items[i];
        for (size_t j = 0; j < machine->order_count; j++) {
            const struct order *order = &machine->orders[j]; /* its id is the column's number */
            while (columns.count <= (size_t)order->id)
                PUSH(arena, &columns);
            columns.items[order->id].label = arena_copy(arena, order->label);
            if (!add_runs_of_column(&matcher, order, &columns.items[order->id].runs))
                return (struct bundled_columns){0};
        }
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
    *columns = match_columns(&history->arena, compared, history);
    return columns->count ||
           FAIL(diag, NOWHERE,
                "A file has changed, or a column has the same run twice; R reads the files again.");
}

struct bundled_columns columns_of_two_paths(struct arena *arena, struct workspace *history)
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
    if (compared.db && load_columns(&compared, &unused)) {
        columns = match_columns(arena, &compared, history);
        if (!columns.count)
            workspace_notice(history, "the bundle opens as a history, not as a comparison of the two paths, "
                                      "because it stores repeated runs only once");
    }
    workspace_close(&compared);
    return columns;
}
