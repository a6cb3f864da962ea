#include "ui/cli/commands/report/print.h"

#include "ui/cli/commands/report/document.h"
#include "ui/cli/commands/report/max_bytes.h"
#include "ui/cli/commands/report/summaries.h"
#include "ui/cli/messages.h"
#include "ui/cli/output.h"

static bool print_summaries(struct job *job, struct verdict_summaries summaries, struct diag *diag)
{
    struct report_document document = {.options = job->options,
                                       .gate = job_gate(job),
                                       .shown_verdicts = shown_verdicts(job),
                                       .summaries = summaries,
                                       .notices = job->workspace.notices};
    if (!output_open(job, diag) ||
        (job->options->max_bytes && !document_fit(job->arena, &job->printer, &document, diag)))
        return false;
    if (document.left_out && !job->printer.format->is_human_readable)
        message_print("%s", rows_left_out_text(job->arena, &document));
    document_print(&job->printer, &document);
    return true;
}

/* Sets the exit status. Standard output is flushed first, so that in a log the reason follows the report. */
static bool apply_gate(struct job *job, const struct verdict_summaries *summaries, struct diag *diag)
{
    const struct gate gate = job_gate(job);
    const struct texts found = gate_find_verdicts(job->arena, &gate, summaries);
    struct texts notices = {0};
    const bool has_evidence = gate_check_evidence(job->arena, &gate, summaries, &notices, diag);
    job->status = found.count ? EXIT_VERDICT_FOUND : EXIT_DONE;
    fflush(job->printer.out);
    if (found.count)
        message_print("--fail-on found %s", texts_join(job->arena, &found, ", "));
    for (size_t i = 0; i < notices.count; i++)
        message_print("%s", notices.items[i]);
    return has_evidence;
}

bool report_print_machines(struct job *job, const struct selected_machines *machines, struct diag *diag)
{
    struct verdict_summaries summaries;
    return (machines->count || fail_without_runs(job, diag)) &&
           read_summaries(job, machines, &summaries, diag) && print_summaries(job, summaries, diag) &&
           (!job->options->fail_on || apply_gate(job, &summaries, diag));
}

bool report_print(struct job *job, const struct input_spec *input, struct diag *diag)
{
    /* Programs get a row for each test of the run, and a gate needs an earlier run. */
    const bool allows_columns = output_is_human_readable(job) && !job->options->fail_on;
    struct selected_machines machines;
    return selected_machines_open(job, input, &machines, diag) &&
           (!allows_columns || show_commands_as_columns(job, &machines, diag)) &&
           report_print_machines(job, &machines, diag);
}
