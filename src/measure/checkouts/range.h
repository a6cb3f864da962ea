/* From a range of revisions, as a user types it, to the versions to measure. */
#pragma once

#include "src/base/diag.h"
#include "src/base/text.h"
#include "src/measure/version.h"

struct range {
    const char *text; /* OLD..NEW, or OLD...NEW to start at their merge base. Without OLD, it starts at HEAD;
                       * without NEW, it ends at the working tree */
    bool lists_first_parents; /* asks for a line of versions, each a parent of the next, and not only the ends
                               */

    struct versions versions; /* oldest first; at least two */
    const char *notice;       /* or NULL */
};

/* Sets `versions` and `notice`, from the repository around `folder`. */
bool range_resolve(struct arena *arena, const char *folder, struct range *range, struct diag *diag);
