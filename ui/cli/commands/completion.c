/* `completion`. The scripts in ui/cli/shells know no commands or flags, and ask at each Tab. */
#include <glob.h>
#include <string.h>

#include "src/model/setting.h"
#include "ui/cli/flag_choices.h"
#include "ui/cli/job.h"

static const uint8_t bash_script[] = {
#include "ui/cli/shells/benchtop.bash.inc"
};
static const uint8_t zsh_script[] = {
#include "ui/cli/shells/benchtop.zsh.inc"
};
static const uint8_t fish_script[] = {
#include "ui/cli/shells/benchtop.fish.inc"
};

static const struct shell {
    const char *name;
    const uint8_t *script;
    size_t size;
} shells[] = {
    {"bash", bash_script, sizeof bash_script},
    {"zsh", zsh_script, sizeof zsh_script},
    {"fish", fish_script, sizeof fish_script},
};

/* What `benchtop list` can list. A test checks these names against the table in list.c. */
static const char listing_names[] = "machines|runs|tests|metrics|parameters|settings|notes|profiles|traces";

struct line_to_cursor {
    const struct job *job;
    const struct command *command;   /* NULL while none is named */
    struct texts arguments;          /* after the command's name, and without flags */
    const struct flag *pending_flag; /* whose value is the word at the cursor */
    bool flags_ended, asks_help;     /* there was a "--"; there was the word "help" */
    const char *word;                /* at the cursor */
    size_t suggestion_count;
    size_t prefix_length; /* the bytes of `word` before a choice, such as "--format=" */
};

/* Prints `choice` and its meaning for the shell, if the choice continues the word at the cursor. */
static void suggest(struct line_to_cursor *line, const char *choice, const char *meaning)
{
    if (!starts_with(choice, line->word + line->prefix_length))
        return;
    printf("%.*s%s\t%s\n", (int)line->prefix_length, line->word, choice, meaning);
    line->suggestion_count++;
}

static void suggest_each(struct line_to_cursor *line, const char *bar_separated_choices)
{
    for (char *rest = arena_copy(line->job->arena, bar_separated_choices); rest;)
        suggest(line, strsep(&rest, "|"), "");
}

static void suggest_flags(struct line_to_cursor *line)
{
    for (const struct flag *flag = flags; flag->name; flag++)
        if (command_accepts(line->command ? line->command : line->job->default_command, flag))
            suggest(line, flag->name, flag->help);
}

/* Suggests the flag's choices: in VERDICT,... after the last comma, and in METRIC=WAY only after the `=`. */
static void suggest_values(struct line_to_cursor *line, const struct flag *flag)
{
    if (!flag || !flag->argument)
        return;
    const char *separator = strpbrk(flag->argument + strspn(flag->argument, "[="), ",=");
    const char *last = separator ? strrchr(line->word + line->prefix_length, *separator) : NULL;
    if (last)
        line->prefix_length = (size_t)(last + 1 - line->word);
    else if (separator && *separator == '=')
        return;
    const struct texts choices = flag_choices(line->job->arena, flag->name);
    const bool exports = line->command && line->command->writes_export_formats;
    for (size_t i = 0; i < choices.count; i++)
        if (exports || !text_equal(flag->name, "--format") || !is_one_of(choices.items[i], "lnt|sqlite"))
            suggest(line, choices.items[i], "");
}

/* Suggests the paths that need no quoting. The shells complete paths only when nothing is suggested. */
static void suggest_files(struct line_to_cursor *line)
{
    glob_t found = {0};
    glob(arena_printf(line->job->arena, "%s*", line->word), GLOB_MARK, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (shell_quote(line->job->arena, found.gl_pathv[i])[0] != '\'')
            suggest(line, found.gl_pathv[i], "");
    globfree(&found);
}

static void suggest_commands_and_files(struct line_to_cursor *line)
{
    for (const struct command *const *command = line->job->commands; *command; command++)
        suggest(line, (*command)->name, (*command)->summary);
    if (!line->asks_help)
        suggest(line, "help", "Show a command's help");
    if (line->suggestion_count && *line->word && !line->asks_help)
        suggest_files(line);
}

static void suggest_arguments(struct line_to_cursor *line)
{
    const char *name = line->command->name ? line->command->name : "";
    const size_t given = line->arguments.count;
    if (text_equal(name, "list") && !given)
        suggest_each(line, listing_names);
    for (size_t i = 0; text_equal(name, "completion") && !given && i < COUNT_OF(shells); i++)
        suggest(line, shells[i].name, "");
    for (const struct setting_key *key = setting_keys; is_one_of(name, "set|unset") && key->name; key++)
        if (!given)
            suggest(line, key->name, "");
        else if (given == 1 && key->values && is_one_of(line->arguments.items[0], key->name))
            suggest_each(line, key->values);
}

/* Updates `line` with a word before the cursor. Unlike options_parse(), this goes on past a mistake. */
static void parse_word(struct line_to_cursor *line, const char *word)
{
    if (line->pending_flag) {
        line->pending_flag = NULL;
    } else if (!line->flags_ended && word[0] == '-' && word[1]) {
        const struct flag *flag = flag_named(word);
        line->pending_flag = flag && flag_needs_value(flag) ? flag : NULL;
        line->flags_ended = text_equal(word, "--");
    } else if (line->command) {
        *PUSH(line->job->arena, &line->arguments) = word;
    } else if (text_equal(word, "help")) {
        line->asks_help = true;
    } else {
        const struct command *command = command_for_word(line->job, word);
        line->command = command ? command : line->job->default_command;
    }
}

/* Prints the ways to finish the last of the `words`. */
static void complete(const struct job *job, const char *const *words, size_t count)
{
    struct line_to_cursor line = {.job = job, .word = words[count - 1]};
    for (size_t i = 0; i + 1 < count; i++)
        parse_word(&line, words[i]);
    const bool is_flag = !line.flags_ended && *line.word == '-';
    const size_t equals_at = strcspn(line.word, "=");
    if (line.pending_flag) {
        suggest_values(&line, line.pending_flag);
    } else if (is_flag && line.word[equals_at]) {
        line.prefix_length = equals_at + 1;
        suggest_values(&line, flag_named(arena_copy_part(job->arena, line.word, equals_at)));
    } else if (is_flag) {
        suggest_flags(&line);
    } else if (line.command) {
        suggest_arguments(&line);
    } else {
        suggest_commands_and_files(&line);
    }
}

static bool run(struct job *job, struct diag *diag)
{
    const struct texts *words = &job->words;
    struct texts names = {0};
    for (const struct shell *shell = shells; words->count && shell < shells + COUNT_OF(shells); shell++) {
        *PUSH(job->arena, &names) = shell->name;
        if (!text_equal(words->items[0], shell->name))
            continue;
        if (words->count > 1)
            complete(job, words->items + 1, words->count - 1);
        else
            printf("%.*s", (int)shell->size, (const char *)shell->script);
        return true;
    }
    return words->count ? fail_not_one_of(job->arena, words->items[0], &names, diag)
                        : FAIL(diag, NOWHERE, "say which shell: bash, zsh or fish");
}

const struct command completion_command = {
    .name = "completion",
    .arguments = "SHELL [-- WORD...]",
    .summary = "Print the script for Tab completion in bash, zsh or fish",
    .topic = TOPIC_START,
    .label = "Tab completion for shells",
    .details = "Installing benchtop puts these scripts where the shells look for them. The\n"
               "scripts call this command with the WORDs typed so far, to complete the last.\n",
    .examples = "  benchtop completion fish | source\n"
                "  benchtop completion bash >>~/.bashrc\n",
    .run = run,
};
