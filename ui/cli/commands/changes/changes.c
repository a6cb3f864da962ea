/* `changes`: the steps and drifts of all machines, grouped into events. */
#include "ui/views/history/changes.h"

#include <time.h>

#include "src/analysis/change_selection.h"
#include "src/analysis/inbox/provisional.h"
#include "ui/cli/commands/changes/review.h"
#include "ui/cli/flag_choices.h"
#include "ui/cli/launch_explorer.h"
#include "ui/cli/output.h"
#include "ui/views/rows.h"

static void add_machine_rows(struct arena *arena, struct table *table, const struct inbox_machine *source,
                             const struct inbox_query *query)
{
    const struct events events =
        selected_events(arena, source->machine, &source->changes, &query->selection, true);
    const bool *is_included = since_points(arena, &query->since, source->machine);
    for (const struct event *event = events.items; event < events.items + events.count; event++)
        for (size_t i = 0; is_included[event->point] && i < event->count; i++)
            if (change_has_state(&(struct event_change){event, event->changes[i], source}, query->states))
                ADD_ROW(arena, table, struct event_change, event, event->changes[i], source);
}

static void notice_provisional_changes(struct job *job, const struct inbox_machines *machines,
                                       const struct inbox_query *query)
{
    size_t count = 0;
    for (const struct inbox_machine *source = machines->items; source < machines->items + machines->count;
         source++) {
        const struct changes all =
            with_provisional_changes(job->arena, &source->changes, &source->provisional);
        const bool *is_included = since_points(job->arena, &query->since, source->machine);
        for (const struct change *change = all.items; change < all.items + all.count; change++)
            count += change->is_provisional && change->verdict == VERDICT_REGRESSED &&
                     is_included[change->first] &&
                     selection_matches(&query->selection, change->series->test, change->series->metric);
    }
    if (count)
        workspace_notice(
            &job->workspace,
            "not listed: %zu regression%s that may not last; text output lists what is provisional", count,
            plural(count));
}

/* Prints a review for people, or for programs one table of the lasting changes. */
static bool search_and_print(struct job *job, struct inbox_search *search, const struct inbox_query *query,
                             struct diag *diag)
{
    struct table table = changes_table();
    inbox_search_want_since(search, &query->since);
    if (output_is_human_readable(job) || query->since.is_stated)
        inbox_search_want_recent(search);
    if (!table_sort(&table, job->options->sorting, diag) || !inbox_search_finish(search, diag))
        return false;
    if (output_is_human_readable(job))
        return print_review(job, search, query, diag);
    for (size_t i = 0; i < search->machines.count; i++)
        add_machine_rows(job->arena, &table, &search->machines.items[i], query);
    notice_provisional_changes(job, &search->machines, query);
    return output_table(job, &table, diag);
}

static void notice_machines_without_dates(struct job *job, const struct machines *machines,
                                          const struct since *since)
{
    for (size_t i = 0; i < machines->count; i++)
        if (!since_applies_to(since, machines->items[i]))
            workspace_notice(&job->workspace,
                             "--since leaves out %s, since nothing tells which of its orders are later",
                             machines->items[i]->name);
}

static bool run(struct job *job, struct diag *diag)
{
    const struct options *options = job->options;
    struct inbox_query query = {options->selection, .with_minor = options->wants_all};
    struct selected_machines selected;
    struct machines machines = {0};
    struct diag reason;
    if (options->state && !flag_add_choices(job->arena, "--state", options->state, &query.states, &reason))
        return FAIL(diag, NOWHERE, "--state: %s", reason.text);
    if (!selected_machines_require(job, &(struct input_spec){.paths = job->words}, &selected, diag))
        return false;
    for (size_t i = 0; i < selected.count; i++)
        *PUSH(job->arena, &machines) = (struct machine *)selected.items[i].machine;
    if (options->since && !since_parse(options->since, &job->workspace.machines, options->reading.date_order,
                                       time(NULL), &query.since, diag))
        return false;
    notice_machines_without_dates(job, &machines, &query.since);
    if (explorer_is_requested(options))
        return launch_explorer(
            job, most_recent_machine(&selected),
            (struct start_screen){.tab = "Changes", .since = query.since, .states = query.states}, diag);
    struct inbox_search search;
    inbox_search_begin(&search, job->workspace.db, &machines, &options->criteria, options->selection.metrics);
    const bool ok = search_and_print(job, &search, &query, diag);
    inbox_search_clear(&search);
    return ok;
}

const struct command changes_command = {
    .name = "changes",
    .arguments = "[PATH...]",
    .summary = "List the lasting changes on all machines, and when each began",
    .topic = TOPIC_REVIEW,
    .label = "lasting changes, and when",
    .manual = "benchtop-history",
    .details = "An event is all changes that began at one order (revision), on any machines. The\n"
               "worst open events come first, each with the range of commits to bisect. With\n"
               "--since, the list is split into new, still open and recovered events.\n"
               "`man benchtop-changes` says how changes are found.\n"
               "With PATHs, it reads those files or folders and stores nothing. Without any, it\n"
               "reads the cache, which `benchtop import` fills.\n",
    .examples = "  benchtop changes\n"
                "  benchtop changes --since 7d --format markdown\n"
                "  benchtop changes --state open --metric execution_time --format csv nightly/\n",
    .flag_groups = FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING | FLAGS_SELECTING | FLAGS_THRESHOLD |
                   FLAGS_EXPLORING | FLAGS_REVIEWING,
    .run = run,
};
