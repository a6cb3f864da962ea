/* Which run is the newest, across machines. */
#ifndef BENCHTOP_LATEST_RUN_H
#define BENCHTOP_LATEST_RUN_H

#include "ui/cli/command.h"

/* Positive if `a` is later than `b`, negative if earlier, and 0 if one file has both at the same order and
 * time. Times decide first. Next comes the sequence in which the user gave the files, and then that of
 * numbered orders. */
int compare_recency(const struct job *job, const struct run_entry *a, const struct run_entry *b);

/* Among the runs that count for the pick, which must not be empty. */
const struct run_entry *latest_run(const struct job *job, struct pick pick);

#endif
