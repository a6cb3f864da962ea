#include "ui/cli/commands/compare_within.h"
#include "ui/cli/commands/explore.h"
#include "ui/cli/commands/report/print.h"

static bool run(struct job *job, struct diag *diag)
{
    const struct input_spec input = {.paths = job->words, .mode = READ_AS_COLUMNS};
    if ((job->options->by || job->options->last) && job->options->max_bytes)
        return FAIL(diag, NOWHERE,
                    "--max-bytes does not go with --by or --last; --filter and --metric narrow them");
    if (job->options->by || job->options->last)
        return compare_within(job, diag);
    if (job->options->order)
        return FAIL(diag, NOWHERE,
                    "--order goes with --by or --last; as a column, an order is written @ORDER");
    return job->options->wants_explorer ? explore_or_print(job, &input, diag)
                                        : report_print(job, &input, diag);
}

const struct command compare_command = {
    .name = "compare",
    .arguments = "A B [C...]",
    .summary = "Print results side by side, each against the first",
    .details = "A column is a file, a folder of repeated runs, or an order in the cache: @ORDER\n"
               "or MACHINE@ORDER. With `vs` between them, several make one column. Machines and\n"
               "orders need not match; what differs is listed.\n"
               "With --last or --by, the columns come from the cache, or from PATHs read as one\n"
               "history: its last N orders, or a parameter's values in the newest or in --order.\n",
    .examples = "  benchtop compare old.json new.json\n"
                "  benchtop compare O0-*.json vs O3-*.json\n"
                "  benchtop compare @9f31c2e mine.json --fail-on regressed\n"
                "  benchtop compare --last 5 --metric execution_time\n"
                "  benchtop compare --by Elements nvbench.json\n",
    .flag_groups = FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING | FLAGS_SELECTING | FLAGS_JUDGING |
                   FLAGS_EXPLORING | FLAGS_PIVOTING | FLAGS_ONE_ORDER,
    .run = run,
};
