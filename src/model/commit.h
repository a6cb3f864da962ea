/* What git or a file of results says about an order, and how to recognise a commit's hash in a label. */
#pragma once

#include "src/base/arena.h"
#include "src/base/date.h"

enum { MIN_COMMIT_DIGITS = 7, MAX_COMMIT_DIGITS = 64 };

struct commit {
    const char *label;          /* the label of the orders that stand for this commit */
    const char *hash, *subject; /* either is "" if unknown */
    int64_t time;               /* or NO_TIME */

    /* The number of commits on the longest path from a root. A commit is thus deeper than its ancestors, and
     * no later commit changes its depth. 0 if git was not asked, or a shallow clone could not tell. */
    int64_t depth;
    int64_t chain_id; /* the same for commits that have no fork or merge between them */
    const char *url;  /* of the commit's web page; NULL or "" for none */
};

struct commits VEC_OF(struct commit);

/* Whether the label consists of at least `min_digits` lower-case hexadecimal digits. */
bool label_is_hash(const char *label, size_t min_digits);

/* The hash in a label such as 1a2b3c4, 1a2b3c4-dirty or `git describe`'s v1.2-3-g1a2b3c4; NULL if none. */
const char *hash_in_label(struct arena *arena, const char *label);
