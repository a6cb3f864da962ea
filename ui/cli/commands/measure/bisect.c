/* `bisect`: finds the commits that made a program slower, and prints them. */
#include "src/base/self_process.h"
#include "src/import/formats.h"
#include "src/measure/bisect_row.h"
#include "ui/cli/commands/measure/command.h"
#include "ui/cli/commands/report/print.h"
#include "ui/cli/output.h"
#include "ui/views/measure/advice.h"
#include "ui/views/measure/findings.h"
#include "ui/views/report/gate.h"
#include "ui/workspace/comparisons.h"

static bool check(struct job *job, struct diag *diag)
{
    struct table table = findings_table(job->arena, &(struct bisection){0}, NULL);
    return table_sort(&table, job->options->sorting, diag);
}

/* The hash of the culprit with the largest change; NULL if no commit is a confirmed culprit. */
static const char *worst_culprit(const struct measuring *measuring)
{
    const char *worst = NULL;
    double largest = -1;
    for (size_t i = 0; i < measuring->bisection.findings.count; i++) {
        const struct bisect_finding *finding = &measuring->bisection.findings.items[i];
        const char *commit = measuring->versions.items[finding->bad].commit;
        if (finding->outcome == OUTCOME_CULPRIT && commit &&
            log_change_size(finding->row->judgement.change) > largest) {
            largest = log_change_size(finding->row->judgement.change);
            worst = commit;
        }
    }
    return worst;
}

/* Sums up the comparison of each finding, for the gate. */
static bool read_summaries(struct job *job, struct verdict_summaries *summaries, struct diag *diag)
{
    const struct machine *machine = job->workspace.machines.items[0];
    for (size_t i = 0; i < machine->order_count; i += SIDE_COUNT) {
        const struct run_set roles[ROLE_COUNT] = {[CURRENT] = machine_point(machine, i + SIDE_NEW),
                                                  [PREVIOUS] = machine_point(machine, i + SIDE_OLD)};
        const struct comparison *report =
            read_report(job->workspace.db, job->arena, machine, roles, &job->options->criteria,
                        (struct texts){0}, false, diag);
        if (!report)
            return false;
        const struct verdict_summary summary =
            summarise_column(job->arena, report, PREVIOUS, &job->options->selection, EVERY_ROW);
        *PUSH(job->arena, summaries) = summary;
    }
    return true;
}

static void print_lines(struct printer *printer, struct styled_lines lines)
{
    for (size_t i = 0; i < lines.count; i++)
        print_styled_line(printer, &lines.items[i]);
}

static void add_option(struct arena *arena, struct texts *words, const char *flag, const char *value)
{
    if (value)
        *PUSH(arena, words) = arena_printf(arena, "%s %s", flag, shell_quote(arena, value));
}

/* The options and the program with which another search measures as this one did. */
static const char *repeated_arguments(const struct measuring *measuring)
{
    struct arena *arena = measuring->job->arena;
    const struct options *options = measuring->job->options;
    struct texts words = {0};
    add_option(arena, &words, "--build", measuring->spec.build);
    add_option(arena, &words, "--filter", options->filter.text);
    for (size_t i = 0; i < options->selection.metrics.count; i++)
        add_option(arena, &words, "--metric", options->selection.metrics.items[i]);
    for (size_t i = 0; i < options->directions.count; i++)
        add_option(arena, &words, "--better",
                   arena_printf(arena, "%s=%s", options->directions.items[i].metric,
                                options->directions.items[i].value));
    if (!isnan(options->criteria.threshold))
        add_option(arena, &words, "--threshold",
                   arena_printf(arena, "%g", 100 * options->criteria.threshold));
    add_option(arena, &words, "--from", options->reading.format ? options->reading.format->name : NULL);
    *PUSH(arena, &words) = measuring->spec.is_timed ? "--time --" : "--";
    for (size_t i = 0; i < measuring->spec.program.count; i++)
        *PUSH(arena, &words) = shell_quote(arena, measuring->spec.program.items[i]);
    return texts_join(arena, &words, " ");
}

static void print_finding(const struct measuring *measuring, const struct bisect_finding *finding)
{
    struct job *job = measuring->job;
    const struct versions *versions = &measuring->versions;
    print_lines(&job->printer,
                finding_lines(job->arena, &measuring->bisection, finding, versions, job->options->wants_all));
    print_lines(&job->printer, merge_lines(job->arena, finding, versions, repeated_arguments(measuring)));
    print_lines(&job->printer, failure_lines(job->arena, finding->comparison, versions));
}

static void print_for_people(const struct measuring *measuring, const struct gate *gate,
                             const struct gate_outcome *outcome)
{
    struct job *job = measuring->job;
    const struct bisection *bisection = &measuring->bisection;
    if (outcome) {
        const struct styled_line headline = gate_line(job->arena, gate, outcome);
        print_styled_line(&job->printer, &headline);
    }
    for (size_t i = 0; i < bisection->findings.count; i++) {
        if (i || outcome)
            print_gap(&job->printer);
        print_finding(measuring, &bisection->findings.items[i]);
    }
    const struct styled_lines total = total_lines(job->arena, bisection, &measuring->versions);
    if (total.count)
        print_gap(&job->printer);
    print_lines(&job->printer, total);
    if (gate->obstacle && !outcome)
        print_lines(&job->printer, incomplete_remark(job->arena, gate->obstacle));
    if (bisection->findings.items->outcome == OUTCOME_NONE && !gate->obstacle)
        print_lines(&job->printer, measuring_remarks(job->arena, bisection->findings.items->comparison,
                                                     &measuring->spec, measuring->status.stop_cause));
}

static bool print_for_programs(const struct measuring *measuring, const struct gate_outcome *outcome,
                               struct diag *diag)
{
    struct job *job = measuring->job;
    struct table table = findings_table(job->arena, &measuring->bisection, &measuring->versions);
    const struct paired_row *followed = measuring->bisection.followed;
    const struct fact facts[] = {
        {"is_complete", .cell = flag_cell(measuring->bisection.end.status == STEP_DONE)},
        {"builds", .cell = count_cell(measuring->status.builds)},
        {"executions", .cell = count_cell(measuring->status.executions)},
        {"gate", .cell = text_cell(outcome ? gate_result_names[outcome->result] : NULL)},
        {"total_change_pct", .cell = share_cell(followed ? followed->judgement.change : NAN)},
        {"remainder_pct", .cell = share_cell(bisection_remainder(&measuring->bisection))},
    };
    if (!table_sort(&table, job->options->sorting, diag))
        return false;
    print_table(&job->printer, &(struct preface){&table, facts, COUNT_OF(facts), job->workspace.notices});
    return true;
}

static bool print_findings(const struct measuring *measuring, const char *obstacle, struct diag *diag)
{
    struct job *job = measuring->job;
    struct verdict_summaries summaries = {0};
    if (!read_summaries(job, &summaries, diag) || !output_open(job, diag))
        return false;
    const struct gate gate = job_gate(job, obstacle);
    const struct gate_outcome outcome = gate_decide(job->arena, &gate, &summaries);
    if (output_is_human_readable(job))
        print_for_people(measuring, &gate, gate.fail_on ? &outcome : NULL);
    else if (!print_for_programs(measuring, gate.fail_on ? &outcome : NULL, diag))
        return false;
    return !gate.fail_on || job_apply_gate(job, &gate, &outcome, diag);
}

static bool print(const struct measuring *measuring, const char *obstacle, struct diag *diag)
{
    const char *culprit = worst_culprit(measuring);
    if (culprit) /* an explorer that has started this process records the culprit on its event */
        self_process_reply(culprit);
    return print_findings(measuring, obstacle, diag);
}

static bool run(struct job *job, struct diag *diag)
{
    return measure_and_print(
        job, &(struct measure_command){.is_bisection = true, .check = check, .print = print}, diag);
}

const struct command bisection_command = {
    .name = "bisect",
    .arguments = "OLD..NEW -- PROGRAM [ARG...]",
    .summary = "Find the commits that made a program slower",
    .topic = TOPIC_CAUSE,
    .label = "find the commit to blame",
    .manual = "benchtop-run",
    .details = "The search follows the worst regression between OLD and NEW, or the test that\n"
               "--filter and --metric name, along first parents. It skips commits that do not\n"
               "build, and confirms each culprit against its parent. If nothing changed, it\n"
               "blames no commit. After Ctrl-C, it keeps its builds and names the range to go\n"
               "on with.\n",
    .examples = "  benchtop bisect v1.4..HEAD --build make -- ./bench --benchmark_format=json\n"
                "  benchtop bisect v1.4..HEAD --build make --metric cpu_time -- ./tool big.txt\n",
    .flag_groups = FLAGS_CACHE | FLAGS_PRINTING | FLAGS_THRESHOLD | FLAGS_MEASURING | FLAGS_BISECTING,
    .writes_bundles = true,
    .run = run,
};
