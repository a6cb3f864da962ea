/* `report`: current against previous and baseline, printed or in the explorer. */
#include "ui/cli/commands/explore.h"

static bool run(struct job *job, struct diag *diag)
{
    return print_or_explore_report(job, &(struct input_spec){.paths = job->words}, diag);
}

const struct command report_command = {
    .name = "report",
    .arguments = "[PATH...]",
    .summary = "Report which tests got slower or faster in each machine's newest results",
    .topic = TOPIC_REVIEW,
    .label = "the newest run's verdicts",
    .manual = "benchtop-report",
    .details = "The report compares the current order (revision) with the previous order and\n"
               "with a baseline. With --fail-on, it is a gate for continuous integration.\n"
               "With PATHs, it reads those files or folders and stores nothing. Without any, it\n"
               "reads the cache, which `benchtop import` fills.\n",
    .examples = "  benchtop report\n"
                "  benchtop report --current 1042 --previous 1038 --metric execution_time\n"
                "  benchtop report --fail-on regressed,failed -o report.md nightly/\n"
                "  benchtop report --format markdown --max-bytes 65536\n",
    .flag_groups = FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING | FLAGS_SELECTING | FLAGS_REFERENCES |
                   FLAGS_JUDGING | FLAGS_EXPLORING,
    .run = run,
};
