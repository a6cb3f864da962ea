/* Pairs the functions of two profiles, and the parts of two functions, so that they can be compared. */
#pragma once

#include "src/model/profile/profile.h"

struct function_pair {
    const struct function *before, *after; /* at most one is NULL */
};

struct function_pairs VEC_OF(struct function_pair);

/* Whether the counts of the two profiles can be compared. Their shares always can. */
bool have_comparable_counts(const struct profile *a, const struct profile *b);

/* Pairs functions by name and hash, then by name, then by name without an anonymous function's line or
 * without the file, which two checkouts may spell differently. The largest change in share and count together
 * comes first; in a tie, the largest change with callees. If `before` is NULL, returns the functions of
 * `after`, the largest first. */
struct function_pairs pair_functions(struct arena *arena, const struct profile *before,
                                     const struct profile *after);

enum function_status {
    FUNCTION_ADDED,
    FUNCTION_REMOVED,
    FUNCTION_REWRITTEN, /* its hash changed, which counts only if both profiles have hashes */
    FUNCTION_KEPT,
    FUNCTION_STATUS_COUNT
};
extern const char *const function_status_names[FUNCTION_STATUS_COUNT]; /* NULL for kept */
enum function_status pair_status(const struct function_pair *pair, bool have_hashes);

/* 1 if the function became hot, and -1 if it is no longer hot. Otherwise 0, as also if a side lacks it. */
int32_t pair_heat_change(const struct function_pair *pair);

/* The function's `count`, `inclusive` and `share`; 0 for a NULL function, and for a share of NAN. */
uint64_t function_count(const struct function *function);
uint64_t function_inclusive(const struct function *function);
double function_share(const struct function *function);

struct part_pair {
    const struct part *before, *after;
};

struct part_pairs VEC_OF(struct part_pair);

/* Pairs the rows of two functions, in the sequence of `after`, with each removed row put where it was. Rows
 * pair by label, or `by_text` for instructions, since their addresses move. */
struct part_pairs pair_parts(struct arena *arena, const struct parts *before, const struct parts *after,
                             bool by_text);
