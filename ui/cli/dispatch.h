/* The table of commands, and the dispatcher that runs a command line or prints its help. */
#pragma once

#include "ui/cli/job.h"

extern const struct command *const commands[]; /* all that have a name; NULL last */

/* Runs the command line `args`, which lacks the program's name, and prints any error. */
enum exit_status command_run(const char *const *args, size_t count);
