#include "ui/cli/commands/report/report.h"

#include "src/analysis/compare/gate.h"
#include "ui/cli/commands/explore.h"
#include "ui/cli/commands/report/document.h"
#include "ui/cli/messages.h"
#include "ui/cli/output.h"
#include "ui/workspace/command_columns.h"

static bool print_views(struct job *job, struct views views, struct diag *diag)
{
    struct report_document document = {.options = job->options, .views = views, .notices = job->data.notices};
    if (!output_open(job, &text_output, diag) ||
        (job->options->max_bytes && !document_fit(job->arena, &job->printer, &document, diag)))
        return false;
    if (document.left_out && !job->printer.format->is_human_readable)
        message_print("%s", document_shortfall(job->arena, &document));
    document_print(&job->printer, &document);
    return true;
}

bool report_print_subjects(struct job *job, const struct subjects *subjects, struct diag *diag)
{
    struct views views;
    return subjects_require(job, subjects, diag) && views_read(job, subjects, &views, diag) &&
           print_views(job, views, diag) && (!job->options->fail_on || gate_judge(job, &views, diag));
}

bool report_print(struct job *job, const struct origin *origin, struct diag *diag)
{
    /* Programs get a row for each test of the run, and a gate needs an earlier run. */
    const bool is_for_reading =
        output_format(job->options, &text_output)->is_human_readable && !job->options->fail_on;
    struct subjects subjects;
    return subjects_open(job, origin, &subjects, diag) &&
           (!is_for_reading || subjects_split_commands(job, &subjects, diag)) &&
           report_print_subjects(job, &subjects, diag);
}

static bool run(struct job *job, struct diag *diag)
{
    const struct origin origin = {.paths = job->words};
    return job->options->wants_explorer ? explore_or_print(job, &origin, diag)
                                        : report_print(job, &origin, diag);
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
