#include "ui/cli/commands/explore.h"

#include <unistd.h>

#include "src/base/path.h"
#include "ui/cli/commands/profile.h"
#include "ui/cli/commands/report/print.h"
#include "ui/cli/commands/trace.h"
#include "ui/cli/launch_explorer.h"
#include "ui/cli/output.h"

/* If the arguments are one or two profile files, the HAS_ bits that both have; else 0. */
static uint32_t common_contents(const struct job *job)
{
    const struct profile_file_entries *entries = &job->workspace.profile_files;
    if (entries->count > 2 || job->workspace.input.paths.count != entries->count)
        return 0;
    return profile_file_contents(entries->items) & profile_file_contents(&entries->items[entries->count - 1]);
}

static bool load_named_files(struct job *job, struct loaded_files *pair, struct diag *diag)
{
    const struct profile_file_entries *entries = &job->workspace.profile_files;
    return profile_files_load(job->workspace.db, job->arena, entries->items,
                              entries->count > 1 ? &entries->items[1] : NULL, pair, diag);
}

/* Explores a workspace without runs, opening the arguments if they are one or two profile files. */
static bool explore_profile_files(struct job *job, struct diag *diag)
{
    const struct profile_file_entries *entries = &job->workspace.profile_files;
    const uint32_t common = common_contents(job),
                   contents = common ? common : profile_file_contents(&entries->items[entries->count - 1]);
    struct loaded_files pair;
    if (common && !load_named_files(job, &pair, diag))
        return false;
    return launch_explorer(job, NULL,
                           (struct start_screen){.tab = contents & HAS_PROFILE ? "Profiles" : "Traces",
                                                 .profile_files = common ? &pair : NULL},
                           diag);
}

/* Prints the profiles or timelines if the arguments are only one or two such files, and else the report. With
 * --fail-on it is always the report, so that a gate cannot pass for want of runs. */
static bool print_start_screen(struct job *job, const struct selected_machines *machines, struct diag *diag)
{
    const bool has_only_profile_files = !machines->count && job->workspace.profile_files.count;
    const uint32_t common = has_only_profile_files && !job->options->fail_on ? common_contents(job) : 0;
    struct loaded_files pair;
    if (!(common & (HAS_PROFILE | HAS_TIMELINE)))
        return report_print(job, machines, diag);
    return load_named_files(job, &pair, diag) &&
           (common & HAS_PROFILE ? print_profiles : print_timelines)(job, &pair, diag);
}

static bool states_a_role(const struct options *options)
{
    const char *const *stated = options->role_orders;
    return stated[CURRENT] || stated[PREVIOUS] || stated[BASELINE];
}

/* Whether the command line names a screen, a machine or an order. */
static bool names_a_place(const struct job *job)
{
    const struct options *options = job->options;
    return job->command->name || options->machine || options->order || states_a_role(options);
}

bool explore_or_print(struct job *job, const struct input_spec *input, struct diag *diag)
{
    struct selected_machines machines;
    if (!selected_machines_open(job, input, &machines, diag) ||
        !show_commands_as_columns(job, &machines, diag))
        return false;
    if (!explorer_is_possible(job->options))
        return print_start_screen(job, &machines, diag);
    if (!machines.count && job->workspace.profile_files.count)
        return explore_profile_files(job, diag);
    const struct selected_machine *selected = most_recent_machine(&machines);
    const bool many_columns =
        selected && selected->machine->has_columns && selected->machine->order_count > 2;
    const struct start_screen start = {.tab = many_columns ? "Compare" : NULL,
                                       .follows_bundle = job->workspace.is_bundle && !names_a_place(job)};
    return launch_explorer(job, selected, start, diag);
}

bool print_or_explore_report(struct job *job, const struct input_spec *input, struct diag *diag)
{
    if (job->options->wants_explorer)
        return explore_or_print(job, input, diag);
    /* Programs get a row for each test of the run, and a gate needs an earlier run. */
    const bool allows_columns = output_is_human_readable(job) && !job->options->fail_on;
    struct selected_machines machines;
    return selected_machines_open(job, input, &machines, diag) &&
           (!allows_columns || show_commands_as_columns(job, &machines, diag)) &&
           report_print(job, &machines, diag);
}

/* Columns if there is a `vs`, or two paths with a pipe, which can be read only once; either, for two other
 * paths. Otherwise a history, as always with --current, --previous or --baseline. */
static enum input_mode choose_input_mode(const struct job *job)
{
    const char *const *words = job->words.items;
    if (states_a_role(job->options))
        return READ_AS_HISTORY;
    for (size_t i = 1; i < job->words.count; i++)
        if (text_equal(words[i], "vs") && access("vs", F_OK) != 0)
            return READ_AS_COLUMNS;
    if (job->words.count != 2)
        return READ_AS_HISTORY;
    return is_stream(words[0]) || is_stream(words[1]) ? READ_AS_COLUMNS : READ_AS_EITHER;
}

static bool run(struct job *job, struct diag *diag)
{
    const struct input_spec input = {.paths = job->words,
                                     .mode = choose_input_mode(job),
                                     .restores_columns = !states_a_role(job->options)};
    return explore_or_print(job, &input, diag);
}

const struct command explore_command = {
    .arguments = "[PATH...]",
    .summary = "Explore benchmark results: what got slower, is it real, and since when",
    .manual = "benchtop-explorer",
    .details = "A PATH is a file, a folder, an archive, or - for standard input; none of them is\n"
               "stored. Without a PATH, the explorer opens the cache, which `benchtop import`\n"
               "fills. Press ? in the explorer for its keys. Without a terminal, benchtop prints\n"
               "the first screen's table instead.\n"
               "A machine is a configuration that is tracked over time; an order is a revision.\n",
    .examples = "  benchtop demo                         look around in sample data\n"
                "  benchtop old.json new.json            compare two runs\n"
                "  benchtop nightly/                     explore a folder of results\n"
                "  benchtop import nightly/ && benchtop  store them, and explore the cache\n",
    .flag_groups = FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING | FLAGS_SELECTING | FLAGS_REFERENCES |
                   FLAGS_JUDGING | FLAGS_EXPLORING,
    .run = run,
};
