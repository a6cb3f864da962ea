#include "ui/cli/commands/report/print.h"

#include "ui/cli/commands/explore.h"
#include "ui/cli/commands/report/document.h"
#include "ui/cli/messages.h"
#include "ui/cli/output.h"

static bool print_views(struct job *job, struct verdict_summaries summaries, struct diag *diag)
{
    struct report_document document = {.options = job->options,
                                       .gate = gate_of(job),
                                       .summaries = summaries,
                                       .notices = job->workspace.notices};
    if (!output_open(job, &text_output, diag) ||
        (job->options->max_bytes && !document_fit(job->arena, &job->printer, &document, diag)))
        return false;
    if (document.left_out && !job->printer.format->is_human_readable)
        message_print("%s", document_shortfall(job->arena, &document));
    document_print(&job->printer, &document);
    return true;
}

/* Sets the exit status. Standard output is flushed first, so that in a log the reason follows the report. */
static bool apply_gate(struct job *job, const struct verdict_summaries *summaries, struct diag *diag)
{
    const struct gate gate = gate_of(job);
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

bool report_print_subjects(struct job *job, const struct subjects *subjects, struct diag *diag)
{
    struct verdict_summaries summaries;
    return subjects_require(job, subjects, diag) && read_summaries(job, subjects, &summaries, diag) &&
           print_views(job, summaries, diag) && (!job->options->fail_on || apply_gate(job, &summaries, diag));
}

bool report_print(struct job *job, const struct input_spec *input, struct diag *diag)
{
    /* Programs get a row for each test of the run, and a gate needs an earlier run. */
    const bool is_for_reading =
        output_format(job->options, &text_output)->is_human_readable && !job->options->fail_on;
    struct subjects subjects;
    return subjects_open(job, input, &subjects, diag) &&
           (!is_for_reading || subjects_split_commands(job, &subjects, diag)) &&
           report_print_subjects(job, &subjects, diag);
}

static bool run(struct job *job, struct diag *diag)
{
    const struct input_spec input = {.paths = job->words};
    return job->options->wants_explorer ? explore_or_print(job, &input, diag)
                                        : report_print(job, &input, diag);
}

const struct command report_command = {
    .name = "report",
    .arguments = "[PATH...]",
    .summary = "Print current against previous and baseline, for each machine",
    .details = "With PATHs it works in memory and stores nothing; with none it reads the cache.\n",
    .examples = "  benchtop report\n"
                "  benchtop report --current 1042 --previous 1038 --metric execution_time\n"
                "  benchtop report --fail-on regressed,failed -o report.md nightly/\n"
                "  benchtop report --format markdown --max-bytes 65536\n",
    .flag_groups = FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING | FLAGS_SELECTING | FLAGS_REFERENCES |
                   FLAGS_JUDGING | FLAGS_EXPLORING,
    .run = run,
};
