/* Which run is the newest, across machines. */
#pragma once

#include "ui/cli/commands/report/views.h"

/* Positive if `a` is later than `b`, negative if earlier, and 0 if one file has both at the same order and
 * time. Times decide first. Next comes the sequence in which the user gave the files, and then that of
 * numbered orders. */
int compare_recency(const struct job *job, const struct run_entry *a, const struct run_entry *b);

/* Among the runs that count for the pick, which must not be empty. */
const struct run_entry *latest_run(const struct job *job, struct run_set run_set);

/* Whether `report`, one of `views`, holds results that a gate must judge. That is so if its current order is
 * that of the latest run on any machine. It is also so for a new host: a machine without a history that is
 * the latest to run tests which another machine has a history of. */
bool has_newest_results(const struct job *job, const struct views *views, const struct report *report);
