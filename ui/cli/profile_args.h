/* The files or selectors that `profile` and `trace` are given. */
#pragma once

#include "ui/cli/command.h"
#include "ui/tui/config.h"

/* Opens the job's data on its one or two words, each a file or a selector, and loads for each the
 * recording that has any of the `contents`. */
bool profile_files_open(struct job *job, uint32_t contents, struct loaded_pair *pair, struct diag *diag);

/* Opens the explorer on what was loaded: on the Profiles tab if `contents` is HAS_PROFILE, else on Traces. */
bool profile_files_explore(struct job *job, uint32_t contents, const struct loaded_pair *pair,
                           struct diag *diag);

/* The same, at any opening. */
bool profile_files_explore_at(struct job *job, struct start_screen start_screen, struct diag *diag);
