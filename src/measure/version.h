/* One of the things that are measured against each other. */
#pragma once

#include "src/base/arena.h"

struct version {
    const char *label;   /* for people: the command, the revision as typed, a short hash or "working tree" */
    const char *commit;  /* a full hash; NULL for a command or the working tree */
    const char *subject; /* of the commit, or NULL */
    const char *parents; /* the full hashes of the commit's parents, with a space between; or NULL */
};

struct versions VEC_OF(struct version);
