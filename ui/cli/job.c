#include "ui/cli/job.h"

#include <string.h>

const struct command *command_for_word(const struct job *job, const char *word)
{
    if (strpbrk(word, "/.") || text_equal(word, "-"))
        return job->default_command;
    const struct command *const *command = job->commands;
    while (*command && !text_equal((*command)->name, word))
        command++;
    return *command;
}

bool command_accepts(const struct command *command, const struct flag *flag)
{
    return flag->groups & (command->flag_groups | FLAGS_GENERAL);
}
