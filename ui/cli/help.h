/* What --help prints. Every line fits 80 columns. */
#pragma once

#include "ui/cli/job.h"

/* The commands by topic, on one screen of 24 lines with the shell's prompt. `commands` has NULL last. */
void print_overview(const struct command *const *commands);

/* What the command, or the explorer, is for; and then its examples, usage and options. */
void print_command_help(const struct command *command);
