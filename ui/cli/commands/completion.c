/* `completion`. The scripts in shells/ know no word of ours: at each Tab they ask, and the tables answer. */
#include <glob.h>
#include <string.h>

#include "src/model/setting.h"
#include "ui/cli/choices.h"
#include "ui/cli/command.h"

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

/* A test holds these to the table in list.c. */
static const char listings[] = "machines|runs|tests|metrics|parameters|settings|notes|profiles|traces";

/* A command line up to the cursor. */
struct line {
    struct arena *arena;
    const struct command *command; /* NULL while none is named */
    struct texts arguments;        /* after its name, and without flags */
    const struct flag *awaiting;   /* whose value is the word at the cursor */
    bool flags_ended, asks_help;
    const char *word; /* at the cursor */
    size_t offers;
    size_t settled; /* the bytes of it that come before a choice, such as "--format=" */
};

static void offer(struct line *line, const char *choice, const char *meaning)
{
    if (!starts_with(choice, line->word + line->settled))
        return;
    printf("%.*s%s\t%s\n", (int)line->settled, line->word, choice, meaning);
    line->offers++;
}

static void offer_each(struct line *line, const char *choices)
{
    for (char *rest = arena_copy(line->arena, choices); rest;)
        offer(line, strsep(&rest, "|"), "");
}

static void offer_flags(struct line *line)
{
    for (const struct flag *flag = flags; flag->name; flag++)
        if (command_takes(line->command ? line->command : &explore_command, flag))
            offer(line, flag->name, flag->help);
}

/* In VERDICT,... a choice follows each comma, and in METRIC=WAY it follows the sign. */
static void offer_values(struct line *line, const struct flag *flag)
{
    if (!flag || !flag->argument)
        return;
    const char *separator = strpbrk(flag->argument + strspn(flag->argument, "[="), ",=");
    const char *last = separator ? strrchr(line->word + line->settled, *separator) : NULL;
    if (last)
        line->settled = (size_t)(last + 1 - line->word);
    else if (separator && *separator == '=')
        return;
    const struct texts choices = flag_choices(line->arena, flag->name);
    const bool exports = line->command && text_equal(line->command->name, "export");
    for (size_t i = 0; i < choices.count; i++)
        if (exports || !text_equal(flag->name, "--format") || !is_one_of(choices.items[i], "lnt|sqlite"))
            offer(line, choices.items[i], "");
}

/* The shells complete file names only where we offer nothing. Names that would need quoting are left out. */
static void offer_rival_files(struct line *line)
{
    glob_t found = {0};
    glob(arena_printf(line->arena, "%s*", line->word), GLOB_MARK, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (shell_quote(line->arena, found.gl_pathv[i])[0] != '\'')
            offer(line, found.gl_pathv[i], "");
    globfree(&found);
}

static void offer_commands(struct line *line)
{
    for (const struct command *const *command = commands; *command; command++)
        offer(line, (*command)->name, (*command)->summary);
    if (!line->asks_help)
        offer(line, "help", "Show a command's help");
    if (line->offers && *line->word && !line->asks_help)
        offer_rival_files(line);
}

static void offer_arguments(struct line *line)
{
    const char *name = line->command->name ? line->command->name : "";
    const size_t given = line->arguments.count;
    if (text_equal(name, "list") && !given)
        offer_each(line, listings);
    for (size_t i = 0; text_equal(name, "completion") && !given && i < COUNT_OF(shells); i++)
        offer(line, shells[i].name, "");
    for (const struct setting_key *key = setting_keys; is_one_of(name, "set|unset") && key->name; key++)
        if (!given)
            offer(line, key->name, "");
        else if (given == 1 && key->values && is_one_of(line->arguments.items[0], key->name))
            offer_each(line, key->values);
}

/* Unlike options_parse(), this goes on past a mistake. */
static void follow(struct line *line, const char *word)
{
    if (line->awaiting) {
        line->awaiting = NULL;
    } else if (!line->flags_ended && word[0] == '-' && word[1]) {
        const struct flag *flag = flag_named(word);
        line->awaiting = flag && flag_needs_value(flag) ? flag : NULL;
        line->flags_ended = text_equal(word, "--");
    } else if (line->command) {
        *PUSH(line->arena, &line->arguments) = word;
    } else if (text_equal(word, "help")) {
        line->asks_help = true;
    } else {
        const struct command *command = command_meant(word);
        line->command = command ? command : &explore_command;
    }
}

static void complete(struct arena *arena, const char *const *words, size_t count)
{
    struct line line = {.arena = arena, .word = words[count - 1]};
    for (size_t i = 0; i + 1 < count; i++)
        follow(&line, words[i]);
    const bool is_flag = !line.flags_ended && *line.word == '-';
    const size_t sign = strcspn(line.word, "=");
    if (line.awaiting) {
        offer_values(&line, line.awaiting);
    } else if (is_flag && line.word[sign]) {
        line.settled = sign + 1;
        offer_values(&line, flag_named(arena_copy_part(arena, line.word, sign)));
    } else if (is_flag) {
        offer_flags(&line);
    } else if (line.command) {
        offer_arguments(&line);
    } else {
        offer_commands(&line);
    }
}

static bool run(struct job *job, struct diag *diag)
{
    const struct texts *words = &job->words;
    for (const struct shell *shell = shells; words->count && shell < shells + COUNT_OF(shells); shell++) {
        if (!text_equal(words->items[0], shell->name))
            continue;
        if (words->count > 1)
            complete(job->arena, words->items + 1, words->count - 1);
        else
            printf("%.*s", (int)shell->size, (const char *)shell->script);
        return true;
    }
    return FAIL(diag, NOWHERE, "say which shell: bash, zsh or fish");
}

const struct command completion_command = {
    .name = "completion",
    .arguments = "SHELL [-- WORD...]",
    .summary = "Print the script that makes Tab work in bash, zsh or fish",
    .details = "Installing benchtop puts these scripts where the shells look for them.\n"
               "They call back with the WORDs typed so far, for the ways to finish the last.\n",
    .examples = "  benchtop completion fish | source\n"
                "  benchtop completion bash >>~/.bashrc\n",
    .run = run,
};
