/* `changes`: the steps and drifts of each machine, grouped into events. */
#include "ui/views/history/changes.h"
#include "ui/cli/launch_explorer.h"
#include "ui/cli/output.h"

enum { MAX_EVENT_ROWS = 10 }; /* without --all */

struct machine_changes {
    struct change_search search;
    struct events events;
};

static void print_event(struct job *job, const struct event *event)
{
    struct table table = changes_table();
    struct diag unused; /* find_and_print() has checked that the --sort column exists */
    changes_add(job->arena, &table, event);
    table_sort(&table, job->options->sorting, &unused);
    const struct styled_line heading = event_heading(job->arena, event),
                             details = event_details(job->arena, event);
    print_gap(&job->printer);
    print_styled_line(&job->printer, &heading);
    print_styled_line(&job->printer, &details);
    output_first_rows(job, table, MAX_EVENT_ROWS);
}

static void print_machine_events(struct job *job, const struct machine *machine, const struct events *events)
{
    const struct styled_line totals = event_totals(job->arena, events);
    struct styled_line title = {0};
    styled_line_add(job->arena, &title, STYLE_BOLD, "%s", machine->name);
    styled_line_add(job->arena, &title, STYLE_FAINT, "%zu order%s", machine->order_count,
                    plural(machine->order_count));
    for (size_t i = 0; events->count && i < totals.count; i++)
        *PUSH(job->arena, &title) = totals.items[i];
    print_heading(&job->printer, &title);
    if (!events->count)
        print_line(&job->printer, STYLE_PLAIN, "%s", no_changes_text(machine));
    for (size_t i = 0; i < events->count; i++)
        print_event(job, &events->items[i]);
}

/* Prints events for people, or one table for programs. The caller clears each machine's search in `found`. */
static bool find_and_print(struct job *job, const struct selected_machines *machines,
                           struct machine_changes *found, struct diag *diag)
{
    const struct options *options = job->options;
    const bool is_human_readable = output_is_human_readable(job);
    struct table table = changes_table();
    if (!table_sort(&table, options->sorting, diag))
        return false;
    for (size_t i = 0; i < machines->count; i++) {
        change_search_begin(&found[i].search, job->workspace.db, machines->items[i].machine,
                            &options->criteria, options->selection.metrics);
        if (!change_search_finish(&found[i].search, diag))
            return false;
        found[i].events = change_search_events(job->arena, &found[i].search, &options->selection,
                                               options->wants_all || !is_human_readable);
        for (size_t j = 0; !is_human_readable && j < found[i].events.count; j++)
            changes_add(job->arena, &table, &found[i].events.items[j]);
    }
    if (!is_human_readable)
        return output_table(job, &table, diag);
    if (!output_open(job, diag))
        return false;
    for (size_t i = 0; i < machines->count; i++) {
        if (i)
            print_gap(&job->printer);
        print_machine_events(job, machines->items[i].machine, &found[i].events);
    }
    return true;
}

static bool run(struct job *job, struct diag *diag)
{
    const struct input_spec input = {.paths = job->words};
    struct selected_machines machines;
    if (!selected_machines_require(job, &input, &machines, diag))
        return false;
    if (explorer_is_requested(job->options))
        return launch_explorer(job, most_recent_machine(&machines), (struct start_screen){.tab = "Changes"},
                               diag);
    struct machine_changes *found = NEW(job->arena, struct machine_changes, machines.count);
    const bool ok = find_and_print(job, &machines, found, diag);
    for (size_t i = 0; i < machines.count; i++)
        change_search_clear(&found[i].search);
    return ok;
}

const struct command changes_command = {
    .name = "changes",
    .arguments = "[PATH...]",
    .summary = "Print the steps and drifts in all histories, grouped into events",
    .details = "An event is the changes that began at one order. The worst comes first, with\n"
               "the range of orders to bisect. benchtop-changes(7) tells how they are found.\n",
    .examples = "  benchtop changes\n"
                "  benchtop changes --metric execution_time --threshold 5 nightly/\n",
    .flag_groups =
        FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING | FLAGS_SELECTING | FLAGS_THRESHOLD | FLAGS_EXPLORING,
    .run = run,
};
