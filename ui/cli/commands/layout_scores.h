/* What `layout --evaluate` and `layout --explore` show. */
#pragma once

#include "src/layout/scores.h"
#include "ui/cli/command.h"
#include "ui/views/catalog/profile_files.h"

/* The contest has at least one layout. */
bool show_scores(struct job *job, const struct loaded_pair *pair, const struct layout_set *layout_set,
                 struct diag *diag);
