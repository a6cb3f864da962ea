/* Two profiles, function by function. */
#pragma once

#include "src/model/profile/profile.h"

/* At most one is NULL. */
struct function_pair {
    const struct function *before, *after;
};

struct function_pairs VEC_OF(struct function_pair);

/* Whether a count of the one can be set against a count of the other. Shares always can. */
bool profiles_count_alike(const struct profile *a, const struct profile *b);

/* Pairs by name and hash, then by name, then by name without its file, which two checkouts may spell
 * differently. What moved most, in share and in count together, comes first; of equals, what moved most with
 * its callees. With no `before`, it gives the functions of `after`, the largest first. */
struct function_pairs pair_functions(struct arena *arena, const struct profile *before,
                                     const struct profile *after);

enum fate { FATE_ADDED, FATE_REMOVED, FATE_REWRITTEN, FATE_KEPT, FATE_COUNT };
extern const char *const fate_names[FATE_COUNT]; /* NULL for kept */
enum fate pair_fate(const struct function_pair *pair, bool have_hashes);

/* 1 if it became hot, -1 if it no longer is, else 0; so is one that a side lacks. */
int32_t pair_heating(const struct function_pair *pair);

/* What is absent has 0. */
uint64_t function_count(const struct function *function);
uint64_t function_inclusive(const struct function *function);
double function_share(const struct function *function);

struct part_pair {
    const struct part *before, *after;
};

struct part_pairs VEC_OF(struct part_pair);

/* In the sequence of `after`, with what it lacks put where that was. Instructions pair `by_text`, as their
 * addresses move. */
struct part_pairs pair_parts(struct arena *arena, const struct parts *before, const struct parts *after,
                             bool by_text);
