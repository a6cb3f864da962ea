/* `profile`: the hottest functions of one profile, or what moved between two. */
#pragma once

#include "ui/cli/job.h"
#include "ui/views/catalog/profile_files.h"

bool print_profiles(struct job *job, const struct loaded_files *pair, struct diag *diag);
