/* LLVM's summary of a profile, and the hot and cold that follow from it. */
#pragma once

#include "src/model/profile/profile.h"

/* For a reader that has made the functions. From all of the profile's counts, which it overwrites, it
 * fills in the summary's `counts`, `total_count`, `max_count`, cutoffs and thresholds, and gives each
 * function that `has_count` its heat by its `hottest`. The rest of the summary, and the shares, are the
 * reader's to set. */
void profile_summarise(struct arena *arena, struct profile *profile, uint64_t *counts, size_t count);

/* The first row from that cutoff on, as LLVM takes it; NULL if there is none. */
const struct cutoff *summary_cutoff(const struct profile_summary *summary, uint32_t millionths);

/* For a summary that a file states: fills in the thresholds and the working set from its cutoffs. It has
 * neither if they stop short of 99.9999%. Being partial scales the working set of samples only. */
void summary_derive(struct profile_summary *summary, enum profile_kind kind);

/* Unclassified without thresholds. Where the two ranges meet, hot wins; but 0 is never hot. */
enum heat heat_of(const struct profile_summary *summary, uint64_t count);
