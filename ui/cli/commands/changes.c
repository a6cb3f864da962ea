#include "ui/views/history/changes.h"
#include "ui/cli/commands/explore.h"
#include "ui/cli/output.h"

enum { MAX_ROWS = 10 }; /* of an event, until --all */

struct finding {
    struct change_search change_search;
    struct events events;
};

static void print_event(struct job *job, const struct event *event)
{
    struct table table = changes_table();
    struct diag unused; /* the column has been checked */
    changes_add(job->arena, &table, event);
    table_sort(&table, job->options->sorting, &unused);
    table.rows.count = job->options->wants_all ? event->count : MIN(event->count, MAX_ROWS);
    const struct styled_line heading = event_line(job->arena, event),
                             details = event_details(job->arena, event);
    print_gap(&job->printer);
    print_styled_line(&job->printer, &heading);
    print_styled_line(&job->printer, &details);
    print_rows(&job->printer, &table);
    if (table.rows.count < event->count)
        print_line(&job->printer, STYLE_FAINT, "  and %zu more; --all shows them",
                   event->count - table.rows.count);
}

static void print_machine(struct job *job, const struct machine *machine, const struct events *events)
{
    const struct styled_line totals = events_line(job->arena, events);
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

static bool print_findings(struct job *job, const struct subjects *subjects, struct finding *findings,
                           struct diag *diag)
{
    const struct options *options = job->options;
    const bool is_human_readable = output_format(options, &text_output)->is_human_readable;
    struct table table = changes_table();
    if (!table_sort(&table, options->sorting, diag))
        return false;
    for (size_t i = 0; i < subjects->count; i++) {
        change_search_begin(&findings[i].change_search, job->workspace.db, subjects->items[i].machine,
                            &options->criteria, options->selection.metrics);
        if (!change_search_finish(&findings[i].change_search, diag))
            return false;
        findings[i].events = change_search_events(job->arena, &findings[i].change_search, &options->selection,
                                                  options->wants_all || !is_human_readable);
        for (size_t j = 0; !is_human_readable && j < findings[i].events.count; j++)
            changes_add(job->arena, &table, &findings[i].events.items[j]);
    }
    if (!is_human_readable)
        return output_table(job, &table, &text_output, diag);
    if (!output_open(job, &text_output, diag))
        return false;
    for (size_t i = 0; i < subjects->count; i++) {
        if (i)
            print_gap(&job->printer);
        print_machine(job, subjects->items[i].machine, &findings[i].events);
    }
    return true;
}

static bool run(struct job *job, struct diag *diag)
{
    const struct input_spec input = {.paths = job->words};
    struct subjects subjects;
    if (!subjects_open(job, &input, &subjects, diag) || !subjects_require(job, &subjects, diag))
        return false;
    if (job->options->wants_explorer && explorer_is_possible(job->options))
        return explore_at(job, most_recent_machine(&subjects), (struct start_screen){.tab = "Changes"}, diag);
    struct finding *findings = NEW(job->arena, struct finding, subjects.count);
    const bool ok = print_findings(job, &subjects, findings, diag);
    for (size_t i = 0; i < subjects.count; i++)
        change_search_clear(&findings[i].change_search);
    return ok;
}

const struct command changes_command = {
    .name = "changes",
    .arguments = "[PATH...]",
    .summary = "Print the steps and drifts in all histories, grouped into events",
    .details = "An event is the changes that began at one order. The worst comes first, with\n"
               "the range of orders to bisect. benchtop-verdicts(7) tells how they are found.\n",
    .examples = "  benchtop changes\n"
                "  benchtop changes --metric execution_time --threshold 5 nightly/\n",
    .flag_groups =
        FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING | FLAGS_SELECTING | FLAGS_THRESHOLD | FLAGS_EXPLORING,
    .run = run,
};
