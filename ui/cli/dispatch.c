#include "ui/cli/dispatch.h"

#include <string.h>
#include <unistd.h>

#include "ui/cli/interrupt.h"
#include "ui/cli/messages.h"
#include "ui/cli/output.h"
#include "ui/cli/parser.h"

extern const struct command import_command, report_command, compare_command, set_command, unset_command,
    history_command, changes_command, list_command, demo_command, triage_command, remove_command,
    pull_command, sql_command, profile_command, trace_command, layout_command, completion_command,
    export_command, explore_command, run_command, bisection_command;

const struct command *const commands[] = {
    &import_command,    &report_command,    &compare_command, &history_command, &changes_command,
    &run_command,       &bisection_command, &profile_command, &trace_command,   &layout_command,
    &list_command,      &export_command,    &pull_command,    &sql_command,     &triage_command,
    &set_command,       &unset_command,     &remove_command,  &demo_command,    &completion_command,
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

/* Fails if the command does not take a given flag, or does not write the export format that was asked for. */
static bool check_flags(const struct command *command, const struct options *options, struct diag *diag)
{
    const char *name = command->name ? command->name : "", *gap = command->name ? " " : "";
    for (size_t i = 0; i < options->given_flags.count; i++)
        if (!accepts_flag_named(command, options->given_flags.items[i]->name))
            return FAIL(diag, NOWHERE, "%s does not apply here; `benchtop %s%s--help` lists what does",
                        options->given_flags.items[i]->name, name, gap);
    return !options->export_format || command->writes_export_formats ||
           FAIL(diag, NOWHERE, "only `benchtop export` writes that format");
}

static void print_flags(const struct command *command)
{
    struct arena arena = {0};
    puts("\nOptions:");
    for (const struct flag *flag = flags; flag->name; flag++) {
        if (!command_accepts(command, flag))
            continue;
        const bool has_letter = flag->alias && flag->alias[1] != '-';
        const char *argument = flag->argument ? flag->argument : "";
        printf("  %-22s %s\n",
               arena_printf(&arena, "%s%s%s%s%s", has_letter ? flag->alias : "", has_letter ? ", " : "",
                            flag->name, starts_with(argument, "[=") ? "" : " ", argument),
               flag->help);
    }
    arena_release(&arena);
}

static void print_commands(void)
{
    puts("\nCommands:");
    for (const struct command *const *command = commands; *command; command++)
        printf("  %-10s %s\n", (*command)->name, (*command)->summary);
}

static void print_help(const struct command *command)
{
    if (command->name)
        printf("Usage: benchtop %s [OPTION...]%s%s\n", command->name, *command->arguments ? " " : "",
               command->arguments);
    else
        printf("Usage: benchtop [OPTION...] %s\n       benchtop COMMAND [OPTION...] ...\n",
               command->arguments);
    printf("\n%s.\n%s", command->summary, command->details);
    if (!command->name)
        print_commands();
    printf("\nExamples:\n%s", command->examples);
    if (command->print_more_help)
        command->print_more_help();
    print_flags(command);
    puts("\nExit status: 0 done; 1 a --fail-on verdict was found; 2 bad usage or input.");
    puts(command->name ? "See also `man benchtop`."
                       : "See also `benchtop COMMAND --help` and `man benchtop`.");
}

static bool run_command_or_help(struct job *job, struct diag *diag)
{
    const bool has_help_word = job->words.count && text_equal(job->words.items[0], "help");
    if (has_help_word)
        drop_first(&job->words);
    const struct command *command = job->command = pop_command(job, diag);
    if (!command)
        return false;
    if (has_help_word || job->options->wants_help)
        print_help(command);
    else if (job->options->wants_version)
        puts("benchtop " BENCHTOP_VERSION);
    else
        return check_flags(command, job->options, diag) && output_check(job, diag) && command->run(job, diag);
    return true;
}

/* After a flag that does not exist, adds to `diag` that a program's own flags follow "--". */
static void hint_at_end_of_flags(const struct job *job, struct diag *diag)
{
    const struct command *command = job->words.count ? command_for_word(job, job->words.items[0]) : NULL;
    if (job->options->has_unknown_flag && command && command->flag_groups & FLAGS_MEASURING &&
        job->words.count > 1)
        diag_set(diag, NOWHERE, "%s (a program with options goes after --, or in quotes)",
                 arena_copy(job->arena, diag->text));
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
    if (!ok)
        hint_at_end_of_flags(&job, &diag);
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
