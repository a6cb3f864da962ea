/* What `profile` prints of one profile, or of two. */
#pragma once

#include "ui/cli/command.h"
#include "ui/views/catalog/profile_files.h"

bool print_profiles(struct job *job, const struct loaded_pair *pair, struct diag *diag);
