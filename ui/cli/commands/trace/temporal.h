/* What `trace` shows of the temporal traces of one file, or of two. */
#pragma once

#include "ui/cli/command.h"
#include "ui/views/catalog/profile_files.h"

/* Whether the options make sense for these files. The printer and the explorer rely on it. */
bool check_temporal_options(const struct job *job, const struct loaded_pair *pair, struct diag *diag);

bool print_temporal_traces(struct job *job, const struct loaded_pair *pair, struct diag *diag);
