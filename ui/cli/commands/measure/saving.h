/* Stores measured pairs: in memory, to be judged as any saved pairs are; in the cache; and in a bundle. */
#pragma once

#include "src/analysis/compare/summary.h"
#include "ui/cli/commands/measure/measuring.h"

/* Fails if --save or -o could not work, so that no measuring is spent on it. Changes no file. */
bool saving_check(struct job *job, struct diag *diag);

/* Puts the results into the job's workspace, and into the cache and a bundle if the flags ask for that and
 * any pair was measured. A failure to save is printed, and counts in the workspace's `bad_files`. Afterwards,
 * the job's output is no bundle, and the workspace's machine has two columns, old and new, for each
 * comparison. */
bool saving_store(const struct measuring *measuring, struct diag *diag);
