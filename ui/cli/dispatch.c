#include "ui/cli/dispatch.h"

#include <string.h>
#include <unistd.h>

#include "src/base/suggest.h"
#include "ui/cli/help.h"
#include "ui/cli/interrupt.h"
#include "ui/cli/messages.h"
#include "ui/cli/output.h"
#include "ui/cli/parser.h"

extern const struct command import_command, report_command, compare_command, set_command, unset_command,
    history_command, changes_command, list_command, demo_command, triage_command, remove_command,
    pull_command, sql_command, profile_command, trace_command, layout_command, completion_command,
    export_command, explore_command, run_command, bisection_command;

const struct command *const commands[] = {
    &compare_command,   &report_command,  &changes_command, &history_command, &run_command,
    &bisection_command, &profile_command, &trace_command,   &layout_command,  &import_command,
    &pull_command,      &export_command,  &list_command,    &sql_command,     &remove_command,
    &set_command,       &unset_command,   &triage_command,  &demo_command,    &completion_command,
    NULL /* the end */,
};

static void drop_first(struct texts *words)
{
    words->items++;
    words->capacity = --words->count;
}

static const struct command *fail_unknown_command(struct job *job, const char *word, struct diag *diag)
{
    struct texts names = {0};
    for (const struct command *const *command = commands; *command; command++)
        *PUSH(job->arena, &names) = (*command)->name;
    *PUSH(job->arena, &names) = "help";
    *PUSH(job->arena, &names) = "--version";
    if (access(word, F_OK) == 0)
        diag_set(diag, NOWHERE, "there is no command \"%s\"; to open the path of that name, say %s", word,
                 shell_quote(job->arena, arena_printf(job->arena, "./%s", word)));
    else if (strchr(word, '@'))
        diag_set(diag, NOWHERE, "there is no command \"%s\"; `benchtop compare` takes selectors", word);
    else
        diag_set(diag, NOWHERE, "there is no command \"%s\"; %s", word,
                 did_you_mean(job->arena, word, &names, "`benchtop --help` lists the commands"));
    return NULL;
}

/* Takes the command off the words. The default command for a path or no word; NULL for an unknown name. */
static const struct command *pop_command(struct job *job, struct diag *diag)
{
    const char *word = job->words.count ? job->words.items[0] : "-";
    const struct command *command = command_for_word(job, word);
    if (command != &explore_command)
        drop_first(&job->words);
    return command ? command : fail_unknown_command(job, word, diag);
}

/* Whether the command accepts any flag of that name. A flag has a row for each of its meanings. */
static bool accepts_flag_named(const struct command *command, const char *name)
{
    for (const struct flag *flag = flags; flag->name; flag++)
        if (text_equal(flag->name, name) && command_accepts(command, flag))
            return true;
    return false;
}

/* Flags that users try by analogy with other commands or programs, and what does their job. */
static const struct {
    const char *tried, *flag, *value;
} equivalent_flags[] = {
    {"--order", "--current", ""},
    {"--test", "--filter", ""},
    {"--json", "--format", " json"},
    {"--csv", "--format", " csv"},
    {"--markdown", "--format", " markdown"},
    {"-f", "--format", ""},
    {"-m", "--machine", ""},
    {"-v", "--version", ""},
};

/* The way out after a flag that the command does not take: its equivalent, or else the command's help. */
static const char *flag_advice(struct arena *arena, const struct command *command, const char *tried)
{
    for (size_t i = 0; i < COUNT_OF(equivalent_flags); i++)
        if (is_one_of(tried, equivalent_flags[i].tried) &&
            accepts_flag_named(command, equivalent_flags[i].flag))
            return arena_printf(arena, "did you mean \"%s%s\"?", equivalent_flags[i].flag,
                                equivalent_flags[i].value);
    return arena_printf(arena, "`benchtop %s%s` lists the options", command->name ? command->name : "--help",
                        command->name ? " --help" : " --all");
}

/* Fails if the command does not take a given flag, or does not write the export format that was asked for. */
static bool check_flags(const struct job *job, struct diag *diag)
{
    const struct command *command = job->command;
    const struct options *options = job->options;
    for (size_t i = 0; i < options->given_flags.count; i++) {
        const char *name = options->given_flags.items[i]->name;
        if (!accepts_flag_named(command, name))
            return FAIL(diag, NOWHERE, "%s does not apply to %s; %s", name,
                        command->name ? command->name : "the explorer",
                        flag_advice(job->arena, command, name));
    }
    return !options->export_format || command->writes_export_formats ||
           FAIL(diag, NOWHERE, "only `benchtop export` writes that format");
}

static bool run_command_or_help(struct job *job, struct diag *diag)
{
    const bool has_help_word = job->words.count && text_equal(job->words.items[0], "help");
    if (has_help_word)
        drop_first(&job->words);
    const struct command *command = job->command = pop_command(job, diag);
    if (!command)
        return false;
    const bool wants_help = has_help_word || job->options->wants_help;
    if (wants_help && !command->name && !job->options->wants_all)
        print_overview(commands);
    else if (wants_help)
        print_command_help(command);
    else if (job->options->wants_version)
        puts("benchtop " BENCHTOP_VERSION);
    else
        return check_flags(job, diag) && output_check(job, diag) && command->run(job, diag);
    return true;
}

/* Says that a flag does not exist, and suggests one that the command takes. */
static void describe_unknown_flag(const struct job *job, const char *name, struct diag *diag)
{
    struct arena *arena = job->arena;
    const struct command *named = job->words.count ? command_for_word(job, job->words.items[0]) : NULL;
    const struct command *command = named ? named : job->default_command;
    struct texts names = {0};
    for (const struct flag *flag = flags; flag->name; flag++)
        if (!named || command_accepts(command, flag))
            *PUSH(arena, &names) = flag->name;
    const char *otherwise = flag_advice(arena, command, name);
    const bool may_be_of_program = command->flag_groups & FLAGS_MEASURING && job->words.count > 1;
    diag_set(diag, NOWHERE, "there is no option %s; %s%s", name, did_you_mean(arena, name, &names, otherwise),
             may_be_of_program ? " (a program with options goes after --, or in quotes)" : "");
}

static void print_notice(const char *text)
{
    message_print("%s", text);
}

static void catch_interrupt_for_import(void)
{
    interrupt_catch("\nbenchtop: stopping after this file; another Ctrl-C stops at once\n");
}

static void end_progress_and_interrupt(void)
{
    progress_hide();
    interrupt_restore();
}

static const struct workspace_listener listener = {print_notice, catch_interrupt_for_import, progress_show,
                                                   end_progress_and_interrupt, interrupt_was_caught};

static struct workspace_options workspace_options_of(const struct options *options)
{
    return (struct workspace_options){.cache = options->cache,
                                      .reading = options->reading,
                                      .machines = options->machines,
                                      .filter = options->selection.filter,
                                      .directions = options->directions,
                                      .applies_settings = options->wants_settings,
                                      .is_current_stated = options->role_orders[CURRENT] != NULL};
}

enum exit_status command_run(const char *const *args, size_t count)
{
    struct arena arena = {0};
    struct options options;
    struct diag diag;
    bool ok = options_parse(&options, &arena, args, count, &diag);
    const bool is_terminal = isatty(STDOUT_FILENO) && !options.output_path;
    charset_choose(options.wants_ascii, is_terminal);
    braille_choose(options.avoids_braille, is_terminal);
    struct job job = {.arena = &arena,
                      .options = &options,
                      .commands = commands,
                      .default_command = &explore_command,
                      .words = options.words,
                      .workspace = {.options = workspace_options_of(&options), .listener = &listener}};
    if (options.unknown_flag)
        describe_unknown_flag(&job, options.unknown_flag, &diag);
    ok = ok && run_command_or_help(&job, &diag);
    if (!ok && *diag.text)
        message_print("%s", diag.text);
    if (!output_close(&job, !ok) || !ok || job.workspace.bad_files)
        job.status = EXIT_TROUBLE;
    workspace_close(&job.workspace);
    options_clear(&options);
    arena_release(&arena);
    return job.status;
}
