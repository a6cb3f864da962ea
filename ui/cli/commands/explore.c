#include "ui/cli/commands/explore.h"

#include <string.h>
#include <unistd.h>

#include "src/base/path.h"
#include "ui/cli/commands/profile.h"
#include "ui/cli/commands/report/print.h"
#include "ui/cli/commands/trace/timeline.h"
#include "ui/term/terminal.h"
#include "ui/tui/explore.h"
#include "ui/views/report/columns.h"

bool explorer_is_possible(const struct options *options)
{
    return !options->format && !options->output_path && !options->fail_on && !options->max_bytes &&
           terminal_is_capable(STDOUT_FILENO) && terminal_has_keyboard();
}

bool explore_at(struct job *job, const struct subject *subject, struct start_screen start_screen,
                struct diag *diag)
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
        .criteria = options->criteria,
        .against = options->against,
        .selection = options->selection,
        .sorting = opens_report ? options->sorting : (struct sorting){0},
        .shows_all = options->wants_all,
        .shows_mangled = options->wants_mangled,
        .has_colour = options_colour(options, true),
    };
    if (subject) {
        config.machine = subject->machine;
        memcpy(config.run_sets, subject->run_sets, sizeof config.run_sets);
        config.run_sets[CURRENT] = subject->only.order ? subject->only : subject->run_sets[CURRENT];
    }
    return explore(&job->workspace, &config, diag);
}

const struct subject *most_recent_machine(const struct subjects *subjects)
{
    const struct subject *best = NULL;
    const struct run_entry *latest = NULL;
    for (size_t i = 0; i < subjects->count; i++) {
        const struct machine *machine = subjects->items[i].machine;
        const struct run_entry *run = &machine->runs[machine->run_count - 1];
        if (!latest || run->time > latest->time || (run->time == latest->time && run->id > latest->id)) {
            latest = run;
            best = &subjects->items[i];
        }
    }
    return best;
}

/* What one or two named files have in common, if each is a recording; else 0. */
static uint32_t named_contents(const struct job *job)
{
    const struct profile_file_entries *entries = &job->workspace.profile_files;
    if (entries->count > 2 || job->workspace.input.paths.count != entries->count)
        return 0;
    return profile_file_contents(entries->items) & profile_file_contents(&entries->items[entries->count - 1]);
}

static bool load_named(struct job *job, struct loaded_pair *pair, struct diag *diag)
{
    const struct profile_file_entries *entries = &job->workspace.profile_files;
    return profile_files_load(job->workspace.db, job->arena, entries->items,
                              entries->count > 1 ? &entries->items[1] : NULL, pair, diag);
}

/* Where there are no runs. One or two named files open at once. */
static bool explore_profile_files(struct job *job, struct diag *diag)
{
    const struct profile_file_entries *entries = &job->workspace.profile_files;
    const uint32_t named = named_contents(job),
                   contents = named ? named : profile_file_contents(&entries->items[entries->count - 1]);
    struct loaded_pair pair;
    if (named && !load_named(job, &pair, diag))
        return false;
    return explore_at(job, NULL,
                      (struct start_screen){.tab = contents & HAS_PROFILE ? "Profiles" : "Traces",
                                            .profile_files = named ? &pair : NULL},
                      diag);
}

/* What the explorer would open on. A gate must not pass for want of runs. */
static bool print_opening(struct job *job, const struct subjects *subjects, struct diag *diag)
{
    const bool has_only_profile_files = !subjects->count && job->workspace.profile_files.count;
    const uint32_t named = has_only_profile_files && !job->options->fail_on ? named_contents(job) : 0;
    struct loaded_pair pair;
    if (!(named & (HAS_PROFILE | HAS_TIMELINE)))
        return report_print_subjects(job, subjects, diag);
    return load_named(job, &pair, diag) &&
           (named & HAS_PROFILE ? print_profiles : print_timelines)(job, &pair, diag);
}

bool explore_or_print(struct job *job, const struct input_spec *input, struct diag *diag)
{
    struct subjects subjects;
    if (!subjects_open(job, input, &subjects, diag) || !subjects_split_commands(job, &subjects, diag))
        return false;
    if (!explorer_is_possible(job->options))
        return print_opening(job, &subjects, diag);
    if (!subjects.count && job->workspace.profile_files.count)
        return explore_profile_files(job, diag);
    const struct subject *subject = most_recent_machine(&subjects);
    const bool is_wide = subject && subject->machine->has_columns && subject->machine->order_count > 2;
    return explore_at(job, subject, (struct start_screen){.tab = is_wide ? "Compare" : NULL}, diag);
}

/* A pipe can be read only once, so it is taken to be one run. */
static enum input_mode kind_of(const struct job *job)
{
    const char *const *words = job->words.items, *const *run_sets = job->options->run_sets;
    if (run_sets[CURRENT] || run_sets[PREVIOUS] || run_sets[BASELINE])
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
    return explore_or_print(job, &(struct input_spec){.paths = job->words, .mode = kind_of(job)}, diag);
}

const struct command explore_command = {
    .arguments = "[PATH...]",
    .summary = "Explore benchmark results: what got slower, is it real, and since when",
    .details = "Opens the PATHs (files, folders, archives, or - for standard input) without\n"
               "storing them, or with none, the cache. Press ? there for the keys. Without a\n"
               "terminal it prints the report, or the one or two profiles or timelines.\n",
    .examples = "  benchtop demo                         look around in sample data\n"
                "  benchtop old.json new.json            compare two runs\n"
                "  benchtop nightly/                     explore a folder of results\n"
                "  benchtop import nightly/ && benchtop  keep them, and explore the cache\n"
                "  benchtop report --fail-on regressed   gate a build\n",
    .flag_groups = FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING | FLAGS_SELECTING | FLAGS_REFERENCES |
                   FLAGS_JUDGING | FLAGS_EXPLORING,
    .run = run,
};
