/* `profile`: the hottest functions of one profile, or what moved between two. */
#pragma once

#include "ui/cli/job.h"
#include "ui/views/catalog/profile_files.h"

bool print_profiles(struct job *job, const struct loaded_files *pair, struct diag *diag);

/* Prints for people what grew between two profiles, as a part of another command's document. */
void print_profile_growth(struct arena *arena, struct printer *printer, const struct loaded_files *pair,
                          bool shows_all);
