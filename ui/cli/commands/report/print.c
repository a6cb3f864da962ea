#include "ui/cli/commands/report/print.h"

#include <sys/stat.h>

#include "ui/cli/commands/report/fit.h"
#include "ui/cli/messages.h"
#include "ui/cli/output.h"
#include "ui/views/report/columns.h"
#include "ui/views/report/gate.h"
#include "ui/views/report/totals.h"
#include "ui/workspace/comparisons.h"

enum { MAX_SHOWN_CAUSES = 10 };

struct gate job_gate(const struct job *job, const char *obstacle)
{
    const struct options *options = job->options;
    return (struct gate){.fail_on = options->fail_on,
                         .against = options->against,
                         .selection = &options->selection,
                         .sequence = {job->workspace.is_cache || job->workspace.is_bundle, &job->words},
                         .is_from_cache = job->workspace.is_cache,
                         .are_machines_stated = options->machines.count > 0,
                         .is_current_stated = options->role_orders[CURRENT] != NULL,
                         .obstacle = obstacle};
}

/* A VERDICT_BIT() for each verdict whose rows are listed. */
static uint32_t shown_verdicts(const struct job *job, const struct report_extras *extras)
{
    const bool shows_all = job->options->wants_all || !output_is_human_readable(job);
    if (shows_all)
        return EVERY_ROW;
    return extras->lists_unchanged ? ALL_VERDICTS : NOTABLE_VERDICTS | job->options->fail_on;
}

static bool add_sorted_summary(struct job *job, const struct comparison *report, enum role against,
                               struct report_document *document, struct diag *diag)
{
    struct verdict_summary *summary = PUSH(job->arena, &document->summaries);
    *summary =
        summarise_column(job->arena, report, against, &job->options->selection, document->shown_verdicts);
    struct table table = summary_table(job->arena, summary);
    return table_sort(&table, job->options->sorting, diag);
}

/* Reads one report, and adds a summary for previous and for any baseline, with that of --against first. */
static bool add_report_summaries(struct job *job, struct selected_machine selected, bool with_all_columns,
                                 struct report_document *document, struct diag *diag)
{
    const struct options *options = job->options;
    if (options->against == BASELINE)
        run_sets_require_baseline(selected.machine, selected.run_sets);
    const struct comparison *report =
        read_report(job->workspace.db, job->arena, selected.machine, selected.run_sets, &options->criteria,
                    options->selection.metrics, with_all_columns, diag);
    const enum role roles[] = {options->against, other_reference(options->against)};
    for (size_t i = 0; report && i < COUNT_OF(roles); i++)
        if ((roles[i] == PREVIOUS || report->run_sets[BASELINE].order) &&
            !add_sorted_summary(job, report, roles[i], document, diag))
            return false;
    return report != NULL;
}

/* Adds the summaries of the machine's report or, if it has columns, of a report on each but the first. */
static bool add_machine_summaries(struct job *job, struct selected_machine selected,
                                  struct report_document *document, struct diag *diag)
{
    if (!selected.machine->has_columns)
        return add_report_summaries(job, selected, false, document, diag);
    for (size_t column = 1; column < selected.machine->order_count; column++) {
        selected.run_sets[CURRENT] = machine_point(selected.machine, column);
        const bool is_last = column + 1 == selected.machine->order_count;
        if (!add_report_summaries(job, selected, is_last && output_is_human_readable(job), document, diag))
            return false;
    }
    return true;
}

static void add_if_undirected(struct arena *arena, struct texts *names, const struct metric *metric)
{
    if (metric->better == BETTER_UNKNOWN && metric->importance != IMPORTANCE_MINOR)
        texts_add_once(arena, names, metric->name);
}

static void notice_unknown_directions(struct job *job, const struct verdict_summaries *summaries)
{
    struct texts metrics = {0};
    for (const struct verdict_summary *summary = summaries->items;
         summary < summaries->items + summaries->count; summary++) {
        for (size_t i = 0; i < summary->shifts.count; i++)
            add_if_undirected(job->arena, &metrics, summary->shifts.items[i].shift->metric);
        for (size_t i = 0; i < summary->rows.count; i++) {
            const struct comparison_row *row = summary->rows.items[i];
            if (row->judgement->verdict == VERDICT_CHANGED)
                add_if_undirected(job->arena, &metrics, row->series->metric);
        }
    }
    if (metrics.count)
        workspace_notice(&job->workspace, "is higher or lower better for %s? Say --better %s, or =higher",
                         texts_join(job->arena, &metrics, ", "),
                         shell_quote(job->arena, arena_printf(job->arena, "%s=lower", metrics.items[0])));
}

static void notice_no_common_tests(struct job *job, const struct verdict_summaries *summaries)
{
    for (const struct verdict_summary *summary = summaries->items;
         summary < summaries->items + summaries->count; summary++)
        if (!comparison_names_roles(summary->comparison) && summary_has_no_common_tests(summary))
            workspace_notice(&job->workspace, "%s and %s have no test of the same name and metric",
                             summary->comparison->run_sets[PREVIOUS].order->label,
                             summary->comparison->run_sets[CURRENT].order->label);
}

/* Gives a notice of each shift against the reference of --against. People find them in the report itself. */
static void notice_shifts(struct job *job, const struct verdict_summaries *summaries)
{
    for (const struct verdict_summary *summary = summaries->items;
         summary < summaries->items + summaries->count; summary++)
        for (size_t i = 0; summary->against == job->options->against && i < summary->shifts.count; i++) {
            const struct shift *shift = summary->shifts.items[i].shift;
            const char *against = comparison_reference_name(summary->comparison, summary->against);
            workspace_notice(&job->workspace, "%s@%s: the %s", summary->comparison->machine->name,
                             summary->comparison->columns[CURRENT].label,
                             shift_text(job->arena, shift, against, shift->metric->name));
        }
}

/* Tells programs which runs were paired although their test names differ. People find that in the report. */
static void notice_paired_names(struct job *job, const struct verdict_summaries *summaries)
{
    for (const struct verdict_summary *summary = summaries->items;
         summary < summaries->items + summaries->count; summary++) {
        const struct comparison *report = summary->comparison;
        if (report->series_table.name_differences[summary->against])
            workspace_notice(&job->workspace, "%s is paired with %s despite %s",
                             run_set_label(job->arena, report->run_sets[CURRENT]),
                             run_set_label(job->arena, report->run_sets[summary->against]),
                             report->series_table.name_differences[summary->against]);
    }
}

/* Of a machine with columns, keeps only the last summary's rows, which show all columns side by side. */
static void drop_repeated_rows(struct verdict_summaries *summaries)
{
    for (size_t i = 0; i + 1 < summaries->count; i++) {
        const struct machine *machine = summaries->items[i].comparison->machine;
        if (!machine->has_columns || machine != summaries->items[i + 1].comparison->machine)
            continue;
        summaries->items[i].rows.count = 0;
        for (size_t j = 0; j < summaries->items[i].shifts.count; j++)
            summaries->items[i].shifts.items[j].folded_rows = 0;
    }
}

/* Reads, judges and sorts a summary for each machine and reference, or each column, and adds the notices. */
static bool read_summaries(struct job *job, const struct selected_machines *machines,
                           struct report_document *document, struct diag *diag)
{
    struct verdict_summaries *summaries = &document->summaries;
    for (size_t i = 0; i < machines->count; i++)
        if (!add_machine_summaries(job, machines->items[i], document, diag))
            return false;
    notice_unknown_directions(job, summaries);
    notice_no_common_tests(job, summaries);
    if (output_is_human_readable(job)) {
        drop_repeated_rows(summaries);
        return true;
    }
    notice_shifts(job, summaries);
    notice_paired_names(job, summaries);
    return true;
}

static bool fit_and_print(struct job *job, struct report_document document, struct diag *diag)
{
    if (!output_open(job, diag) ||
        (job->options->max_bytes && !document_fit(job->arena, &job->printer, &document, diag)))
        return false;
    if (document.left_out && !job->printer.format->is_human_readable)
        message_print("%s", rows_left_out_text(job->arena, &document));
    document_print(&job->printer, &document);
    return true;
}

/* Whether the document has the gate's line, and goes to the same terminal or log as standard error. */
static bool is_gate_line_among_messages(const struct job *job)
{
    struct stat out, err;
    return output_is_human_readable(job) && fstat(fileno(job->printer.out), &out) == 0 &&
           fstat(fileno(stderr), &err) == 0 && out.st_dev == err.st_dev && out.st_ino == err.st_ino;
}

bool job_apply_gate(struct job *job, const struct gate *gate, const struct gate_outcome *outcome,
                    struct diag *diag)
{
    job->status = outcome->is_tripped ? EXIT_VERDICT_FOUND : EXIT_DONE;
    fflush(job->printer.out);
    if (outcome->is_tripped)
        message_print("--fail-on found %s", gate_findings_text(job->arena, gate, outcome));
    for (size_t i = 0; i < outcome->notices.count; i++)
        message_print("%s", outcome->notices.items[i]);
    if (outcome->result == GATE_UNDECIDED)
        diag_set(diag, NOWHERE, "the gate is undecided: %s",
                 is_gate_line_among_messages(job) ? "see the reason above" : outcome->refusal.text);
    return outcome->result != GATE_UNDECIDED;
}

bool report_print_with(struct job *job, const struct selected_machines *machines,
                       const struct report_extras *extras, struct diag *diag)
{
    struct report_document document = {.options = job->options,
                                       .gate = job_gate(job, extras->obstacle),
                                       .shown_verdicts = shown_verdicts(job, extras),
                                       .opening_lines = extras->opening_lines,
                                       .closing_lines = extras->closing_lines};
    if (!(machines->count || fail_without_runs(job, diag)) || !read_summaries(job, machines, &document, diag))
        return false;
    document.notices = job->workspace.notices;
    if (!job->options->fail_on)
        return fit_and_print(job, document, diag);
    const struct gate_outcome outcome = gate_decide(job->arena, &document.gate, &document.summaries);
    document.outcome = &outcome;
    const bool table_shows_causes = outcome.has_pairs && document.summaries.count == 1; /* with intervals */
    document.shown_causes = table_shows_causes ? 0 : MIN(outcome.causes.count, MAX_SHOWN_CAUSES);
    return fit_and_print(job, document, diag) && job_apply_gate(job, &document.gate, &outcome, diag);
}

bool report_print(struct job *job, const struct selected_machines *machines, struct diag *diag)
{
    return report_print_with(job, machines, &(struct report_extras){0}, diag);
}
