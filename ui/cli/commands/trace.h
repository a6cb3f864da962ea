/* `trace`: shows timelines (timed spans) or temporal traces (functions in order of first call). */
#pragma once

#include "ui/cli/job.h"
#include "ui/views/catalog/profile_files.h"

bool print_timelines(struct job *job, const struct loaded_files *pair, struct diag *diag);
