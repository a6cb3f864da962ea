#include "ui/cli/help.h"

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

static void print_commands(const struct command *const *commands)
{
    puts("\nCommands:");
    for (const struct command *const *command = commands; *command; command++)
        printf("  %-10s %s\n", (*command)->name, (*command)->summary);
}

void help_print(const struct command *command, const struct command *const *commands)
{
    if (command->name)
        printf("Usage: benchtop %s [OPTION...]%s%s\n", command->name, *command->arguments ? " " : "",
               command->arguments);
    else
        printf("Usage: benchtop [OPTION...] %s\n       benchtop COMMAND [OPTION...] ...\n",
               command->arguments);
    printf("\n%s.\n%s", command->summary, command->details);
    if (!command->name)
        print_commands(commands);
    printf("\nExamples:\n%s", command->examples);
    if (command->print_more_help)
        command->print_more_help();
    print_flags(command);
    puts("\nExit status: 0 done; 1 a --fail-on verdict was found; 2 bad usage or input.");
    puts(command->name ? "See also `man benchtop`."
                       : "See also `benchtop COMMAND --help` and `man benchtop`.");
}
