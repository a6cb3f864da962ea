/* What `trace` shows of the temporal traces of one file, or of two. */
#pragma once

#include "ui/cli/job.h"
#include "ui/views/catalog/profile_files.h"

/* Fails if a flag does not suit these files. Call this before printing or exploring them. */
bool check_temporal_options(const struct job *job, const struct loaded_pair *pair, struct diag *diag);

bool print_temporal_traces(struct job *job, const struct loaded_pair *pair, struct diag *diag);
