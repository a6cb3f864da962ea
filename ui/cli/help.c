#include "ui/cli/help.h"

enum { NAME_WIDTH = 10, LABEL_WIDTH = 28 }; /* of a command in the overview, which has two on a line */

static const char *const topic_titles[TOPIC_COUNT] = {
    [TOPIC_REVIEW] = "See what got slower",
    [TOPIC_CAUSE] = "Find the cause",
    [TOPIC_STORE] = "Store and share results (the cache is a local SQLite file)",
    [TOPIC_ANNOTATE] = "Record what you know",
    [TOPIC_START] = "Get started",
};

static void print_topic(const struct command *const *commands, enum topic topic)
{
    const char *label = NULL; /* of the command that waits for a second one on its line */
    printf("%s:", topic_titles[topic]);
    for (; *commands; commands++) {
        if ((*commands)->topic != topic)
            continue;
        if (label)
            printf("%*s", LABEL_WIDTH - (int)strlen(label), "");
        else
            fputs("\n  ", stdout);
        printf("%-*s %s", NAME_WIDTH, (*commands)->name, (*commands)->label);
        label = label ? NULL : (*commands)->label;
    }
    putchar('\n');
}

void print_overview(const struct command *const *commands)
{
    puts("benchtop shows which benchmarks got slower, whether it is real, and since when.\n"
         "Usage: benchtop [PATH...]   explore results, as in `benchtop old.json new.json`\n"
         "       benchtop COMMAND ...\n");
    for (enum topic topic = 0; topic < TOPIC_COUNT; topic++)
        print_topic(commands, topic);
    puts("\n`benchtop COMMAND --help` has a command's examples and options, and\n"
         "`benchtop --help --all` has the explorer's. The manual is `man benchtop`.");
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

void print_command_help(const struct command *command)
{
    const bool has_gate = command_accepts(command, flag_named("--fail-on"));
    printf("%s.\n\nExamples:\n%s\n", command->summary, command->examples);
    printf("Usage: benchtop %s%s[OPTION...]%s%s\n", command->name ? command->name : "",
           command->name ? " " : "", *command->arguments ? " " : "", command->arguments);
    printf("\n%s", command->details);
    if (command->print_more_help)
        command->print_more_help();
    print_flags(command);
    printf("\nExit status: 0 done; %s2 bad usage or input.\n",
           has_gate ? "1 a --fail-on verdict was found; " : "");
    printf("See also `man %s`.\n", command->manual ? command->manual : "benchtop");
}
