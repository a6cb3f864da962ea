#include "ui/cli/command.h"

#include <string.h>
#include <unistd.h>

#include "ui/cli/interrupt.h"
#include "ui/cli/messages.h"
#include "ui/cli/output.h"

extern const struct command import_command, report_command, compare_command, set_command, unset_command,
    history_command, changes_command, list_command, demo_command, triage_command, remove_command,
    pull_command, sql_command, profile_command, trace_command, layout_command, completion_command;

const struct command *const commands[] = {
    &import_command,
    &report_command,
    &compare_command,
    &history_command,
    &changes_command,
    &profile_command,
    &trace_command,
    &layout_command,
    &list_command,
    &export_command,
    &pull_command,
    &sql_command,
    &triage_command,
    &set_command,
    &unset_command,
    &remove_command,
    &demo_command,
    &completion_command,
    NULL,
};

static void drop_first(struct texts *words)
{
    words->items++;
    words->capacity = --words->count;
}

static const struct command *unknown_command(struct job *job, const char *word, struct diag *diag)
{
    struct texts names = {0};
    for (const struct command *const *command = commands; *command; command++)
        *PUSH(job->arena, &names) = (*command)->name;
    if (access(word, F_OK) == 0)
        diag_set(diag, NOWHERE, "there is no command \"%s\"; to open the path of that name, say %s", word,
                 shell_quote(job->arena, arena_printf(job->arena, "./%s", word)));
    else if (strchr(word, '@'))
        diag_set(diag, NOWHERE, "there is no command \"%s\"; `benchtop compare` takes selectors", word);
    else
        diag_set(diag, NOWHERE, "there is no command \"%s\"; there are %s", word,
                 texts_join(job->arena, &names, ", "));
    return NULL;
}

/* A bare word is always a command, so that a new command never changes what a script opens. */
const struct command *command_meant(const char *word)
{
    if (strpbrk(word, "/.") || text_equal(word, "-"))
        return &explore_command;
    const struct command *const *command = commands;
    while (*command && !text_equal((*command)->name, word))
        command++;
    return *command;
}

static const struct command *take_command(struct job *job, struct diag *diag)
{
    const char *word = job->words.count ? job->words.items[0] : "-";
    const struct command *command = command_meant(word);
    if (command != &explore_command)
        drop_first(&job->words);
    return command ? command : unknown_command(job, word, diag);
}

bool command_takes(const struct command *command, const struct flag *flag)
{
    return flag->groups & (command->flag_groups | FLAGS_GENERAL);
}

/* A name may have a row for each of its meanings. */
static bool takes_flag(const struct command *command, const char *name)
{
    for (const struct flag *flag = flags; flag->name; flag++)
        if (text_equal(flag->name, name) && command_takes(command, flag))
            return true;
    return false;
}

static bool check_flags(const struct command *command, const struct options *options, struct diag *diag)
{
    const char *name = command->name ? command->name : "", *gap = command->name ? " " : "";
    for (size_t i = 0; i < options->given.count; i++)
        if (!takes_flag(command, options->given.items[i]->name))
            return FAIL(diag, NOWHERE, "%s does not apply here; `benchtop %s%s--help` lists what does",
                        options->given.items[i]->name, name, gap);
    return !options->package || command == &export_command ||
           FAIL(diag, NOWHERE, "only `benchtop export` writes that format");
}

static bool dispatch(struct job *job, struct diag *diag)
{
    const bool says_help = job->words.count && text_equal(job->words.items[0], "help");
    if (says_help)
        drop_first(&job->words);
    const struct command *command = job->command = take_command(job, diag);
    if (!command)
        return false;
    if (says_help || job->options->wants_help)
        help_print(command);
    else if (job->options->wants_version)
        puts("benchtop " BENCHTOP_VERSION);
    else
        return check_flags(command, job->options, diag) && output_check(job, diag) && command->run(job, diag);
    return true;
}

static struct workspace_options workspace_options_of(const struct options *options)
{
    return (struct workspace_options){.cache = options->cache,
                                      .reading = options->reading,
                                      .machines = options->machines,
                                      .filter = options->selection.filter,
                                      .directions = options->directions,
                                      .applies_settings = options->wants_settings,
                                      .is_current_stated = options->run_sets[CURRENT] != NULL};
}

enum exit_status command_run(const char *const *args, size_t count)
{
    struct arena arena = {0};
    struct options options;
    struct diag diag;
    bool ok = options_parse(&options, &arena, args, count, &diag);
    charset_choose(options.wants_ascii, isatty(STDOUT_FILENO) && !options.output_path);
    struct job job = {
        .arena = &arena,
        .options = &options,
        .words = options.words,
        .workspace = {.options = workspace_options_of(&options), .listener = &command_listener}};
    ok = ok && dispatch(&job, &diag);
    if (!ok && *diag.text)
        message_print("%s", diag.text);
    if (!output_close(&job, !ok) || !ok || job.workspace.bad_files)
        job.status = EXIT_TROUBLE;
    workspace_close(&job.workspace);
    options_clear(&options);
    arena_release(&arena);
    return job.status;
}
