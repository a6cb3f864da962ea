/* LLVM's summary of a profile, and the hot and cold that follow from it. */
#ifndef BENCHTOP_PROFILE_SUMMARY_H
#define BENCHTOP_PROFILE_SUMMARY_H

#include "src/model/profile.h"

/* For a reader that has made the functions. From all of the profile's counts, which it may reorder, it
 * fills in the summary's `counts`, `total_count`, `max_count`, cutoffs and thresholds, and gives each
 * function its heat by its `hottest`. The rest of the summary, and the shares, are the reader's to set. */
void profile_summarise(struct arena *arena, struct profile *profile, uint64_t *counts, size_t count);

#endif
