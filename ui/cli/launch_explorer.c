#include "ui/cli/launch_explorer.h"

#include <string.h>
#include <unistd.h>

#include "ui/cli/output.h"
#include "ui/term/terminal.h"
#include "ui/tui/explore.h"
#include "ui/views/report/columns.h"

bool explorer_is_possible(const struct options *options)
{
    return !options->format && !options->output_path && !options->fail_on && !options->max_bytes &&
           terminal_is_capable(STDOUT_FILENO) && terminal_has_keyboard();
}

bool explorer_is_requested(const struct options *options)
{
    return options->wants_explorer && explorer_is_possible(options);
}

bool launch_explorer(struct job *job, const struct selected_machine *selected,
                     struct start_screen start_screen, struct diag *diag)
{
    const struct options *options = job->options;
    struct table report = summary_table(job->arena, &(struct verdict_summary){.against = options->against});
    const bool opens_report = !start_screen.tab && !start_screen.series;
    if (opens_report && !table_sort(&report, options->sorting, diag))
        return false;
    start_screen.sorting = options->sorting;
    start_screen.traces = options->traces;
    struct explorer_config config = {
        .start_screen = start_screen,
        .is_machine_stated = options->machines.count == 1,
        .criteria = options->criteria,
        .against = options->against,
        .selection = options->selection,
        .sorting = opens_report ? options->sorting : (struct sorting){0},
        .shows_all = options->wants_all,
        .shows_mangled = options->wants_mangled,
        .has_colour = output_has_colour(options, true),
    };
    if (selected) {
        config.machine = selected->machine;
        memcpy(config.run_sets, selected->run_sets, sizeof config.run_sets);
        config.run_sets[CURRENT] =
            selected->only_runs.order ? selected->only_runs : selected->run_sets[CURRENT];
    }
    return explore(&job->workspace, &config, diag);
}
