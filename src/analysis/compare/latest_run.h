/* Decides which run is the latest, also across machines and where runs have no times. */
#pragma once

#include "src/analysis/compare/summary.h"

/* What the sequence in which runs were stored says about their age. */
struct run_sequence {
    bool is_import_order; /* the runs are in a cache or a bundle, so the user stored them one after another */
    const struct texts *paths; /* otherwise, only the files that the user named one by one have a sequence */
};

/* Positive if `a` is later than `b`, and negative if earlier. Times decide first. Then 0 for a folder's files
 * at one order, and for one file's machines at one label. Else the sequence of import decides, except that
 * two machines' numbered orders go by number unless the user gave their files in sequence. */
int compare_recency(const struct run_sequence *sequence, const struct run_entry *a,
                    const struct run_entry *b);

/* The latest of the runs that the run set includes. The run set must not be empty. */
const struct run_entry *latest_run(const struct run_sequence *sequence, struct run_set run_set);

/* Whether `report`, the comparison of one of the summaries, holds results that a gate must judge. It does if
 * its current order is the order of the latest run on any machine. It also does for a new host: a machine
 * without a history that is the latest to run tests which another machine has a history of. */
bool has_newest_results(const struct run_sequence *sequence, const struct verdict_summaries *summaries,
                        const struct comparison *report);
