/* `trace`: shows timelines or temporal traces, whichever the files hold. */
#pragma once

#include "ui/cli/job.h"
#include "ui/views/catalog/profile_files.h"

bool print_timelines(struct job *job, const struct loaded_files *pair, struct diag *diag);
