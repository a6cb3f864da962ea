/* Which run is the newest, across machines. */
#pragma once

#include "src/analysis/compare/summary.h"

/* What the sequence in which runs were stored says about their age. */
struct run_sequence {
    bool is_of_imports; /* the runs are in a cache or a bundle, so the user stored them one after another */
    const struct texts *paths; /* otherwise, only the files that the user named one by one have a sequence */
};

/* Positive if `a` is later than `b`, negative if earlier, and 0 if one file has both at the same order and
 * time. Times decide first. Next comes the sequence in which the user gave the files, and then that of
 * numbered orders. */
int compare_recency(const struct run_sequence *sequence, const struct run_entry *a,
                    const struct run_entry *b);

/* Among the runs that the run set includes; it must not be empty. */
const struct run_entry *latest_run(const struct run_sequence *sequence, struct run_set run_set);

/* Whether `report`, which one of the summaries is of, holds results that a gate must judge. That is so if its
 * current order is that of the latest run on any machine. It is also so for a new host: a machine without a
 * history that is the latest to run tests which another machine has a history of. */
bool has_newest_results(const struct run_sequence *sequence, const struct verdict_summaries *summaries,
                        const struct comparison *report);
