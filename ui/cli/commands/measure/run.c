/* `run`: measures two commands or two revisions in pairs, and prints the report on those pairs. */
#include "ui/cli/commands/measure/command.h"
#include "ui/cli/commands/report/print.h"
#include "ui/views/measure/advice.h"
#include "ui/views/report/columns.h"

static bool check(struct job *job, struct diag *diag)
{
    struct table table = empty_table_of_pairs();
    return table_sort(&table, job->options->sorting, diag);
}

/* A gate names the obstacle in its first line. */
static struct styled_lines closing_lines(const struct measuring *measuring, const char *obstacle)
{
    struct arena *arena = measuring->job->arena;
    if (!obstacle)
        return measuring_remarks(arena, &measuring->comparison, &measuring->spec,
                                 measuring->status.stop_cause);
    const bool needs_remark = !measuring->job->options->fail_on && measuring->comparison.pairs;
    return needs_remark ? incomplete_remark(arena, obstacle) : (struct styled_lines){0};
}

static bool print(const struct measuring *measuring, const char *obstacle, struct diag *diag)
{
    struct job *job = measuring->job;
    struct selected_machine selected = {.machine = job->workspace.machines.items[0]};
    const struct report_extras extras = {
        .lists_unchanged = true,
        .obstacle = obstacle,
        .opening_lines = failure_lines(job->arena, &measuring->comparison, &measuring->versions),
        .closing_lines = closing_lines(measuring, obstacle)};
    return report_print_with(job, &(struct selected_machines){&selected, 1, 1}, &extras, diag);
}

static bool run(struct job *job, struct diag *diag)
{
    return measure_and_print(job, &(struct measure_command){.check = check, .print = print}, diag);
}

const struct command run_command = {
    .name = "run",
    .arguments = "'COMMAND A' 'COMMAND B'\n       benchtop run [OPTION...] OLD..[NEW] -- PROGRAM [ARG...]",
    .summary = "Measure two commands or two git revisions, and say which is faster",
    .topic = TOPIC_CAUSE,
    .label = "measure two versions",
    .manual = "benchtop-run",
    .details = "The two versions run in shuffled pairs, so that a busy machine favours neither,\n"
               "until every verdict is sure. If the program prints results in a format that\n"
               "benchtop reads, or writes them to the file {out}, its tests are compared.\n"
               "Otherwise the program is timed. Revisions are built outside your checkout.\n"
               "Without NEW, the working tree is measured as it is. -o FILE.btop saves the\n"
               "measurements as a bundle, which `benchtop FILE.btop` opens.\n",
    .examples = "  benchtop run './old input' './new input'\n"
                "  benchtop run main.. --build make -- ./bench --benchmark_format=json\n"
                "  benchtop run origin/main...HEAD --build make \\\n"
                "    --fail-on regressed,failed -- ./bench\n",
    .flag_groups = FLAGS_CACHE | FLAGS_PRINTING | FLAGS_THRESHOLD | FLAGS_MEASURING | FLAGS_RUNNING,
    .writes_bundles = true,
    .run = run,
};
