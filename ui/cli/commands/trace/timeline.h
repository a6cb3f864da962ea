/* What `trace` prints of one timeline, or of two. */
#pragma once

#include "ui/cli/job.h"
#include "ui/views/catalog/profile_files.h"

bool print_timelines(struct job *job, const struct loaded_pair *pair, struct diag *diag);
