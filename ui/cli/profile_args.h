/* The files or selectors that `profile`, `trace` and `layout` are given. */
#pragma once

#include "ui/cli/job.h"
#include "ui/tui/config.h"

/* Loads a profile file for each of the job's one or two words. `contents` are HAS_ bits, of which each file
 * must have at least one. */
bool profile_args_load(struct job *job, uint32_t contents, struct loaded_files *pair, struct diag *diag);

/* Reopens the job's workspace on the words that are files, or else on the cache, and runs the explorer. */
bool profile_args_explore(struct job *job, struct start_screen start_screen, struct diag *diag);
