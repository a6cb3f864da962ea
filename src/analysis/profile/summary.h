/* LLVM's summary of a profile, and the thresholds for hot and cold counts that follow from it. */
#pragma once

#include "src/model/profile/profile.h"

/* Fills in the summary's `counts`, `total_count`, `max_count`, cutoffs and thresholds from all the profile's
 * `counts`, and overwrites that array. Gives each function that `has_count` its heat, by its `hottest` count.
 * The caller makes the functions first, and sets the shares and the rest of the summary. */
void profile_summarise(struct arena *arena, struct profile *profile, uint64_t *counts, size_t count);

/* For a profile whose only counts are its functions' `count`: sets the functions' shares, `hottest` and heat,
 * and the whole summary. */
void profile_summarise_functions(struct arena *arena, struct profile *profile);

/* The first cutoff of at least `millionths`, as LLVM chooses it; NULL if there is none. */
const struct cutoff *summary_cutoff(const struct profile_summary *summary, uint32_t millionths);

/* Fills in the hot and cold thresholds, and the working set (how many counts are hot), from the cutoffs. Does
 * nothing if those stop short of 99.9999%. Only a partial sample profile has its working set scaled. */
void summary_set_thresholds(struct profile_summary *summary, enum profile_kind kind);

/* Whether a count is hot or cold; unclassified without thresholds. In a tie hot wins, but 0 is never hot. */
enum heat classify_heat(const struct profile_summary *summary, uint64_t count);
