#include "ui/cli/explore.h"
#include "ui/cli/report.h"

static bool run(struct job *job, struct diag *diag)
{
    const struct origin origin = {.paths = job->words, .kind = ORIGIN_COLUMNS};
    return job->options->wants_explorer ? explore_or_print(job, &origin, diag)
                                        : report_print(job, &origin, diag);
}

const struct command compare_command = {
    .name = "compare",
    .arguments = "A B [C...]",
    .summary = "Print results side by side, each against the first",
    .details = "A column is a file, a folder of repeated runs, or an order in the cache: @ORDER\n"
               "or MACHINE@ORDER. With `vs` between them, several make one column. Machines and\n"
               "orders need not match; what differs is listed.\n",
    .examples = "  benchtop compare old.json new.json\n"
                "  benchtop compare O0-*.json vs O3-*.json\n"
                "  benchtop compare @9f31c2e mine.json --fail-on regressed\n",
    .flag_groups =
        FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING | FLAGS_SELECTING | FLAGS_JUDGING | FLAGS_EXPLORING,
    .run = run,
};
