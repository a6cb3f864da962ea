/* --help, from the tables of commands and flags. */
#pragma once

#include "ui/cli/job.h"

/* Prints to standard output. The help of the default command also lists the `commands`. */
void help_print(const struct command *command, const struct command *const *commands);
