/* What `layout --evaluate` and `layout --explore` show. */
#ifndef BENCHTOP_CLI_LAYOUT_SCORES_H
#define BENCHTOP_CLI_LAYOUT_SCORES_H

#include "src/layout/contest.h"
#include "ui/cli/command.h"
#include "ui/tables/recordings.h"

/* The contest has at least one layout. */
bool show_scores(struct job *job, const struct loaded_pair *pair, const struct contest *contest,
                 struct diag *diag);

#endif
