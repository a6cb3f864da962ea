/* Matches the machines of the columns of `compare`. Each match becomes one joint machine whose orders are the
 * columns, so that it can be reported on like a history. */
#pragma once

#include "src/base/text.h"
#include "src/model/machine.h"

struct paired_column {
    const char *label;
    struct machines machines; /* of one cache, in the sequence of their files; at least one */
    struct machines earlier;  /* in the first column: its machines again, with only their earlier runs */
    bool pairs_only_by_name;  /* the sequence of the column's machines means nothing */
    bool is_from_cache;       /* a selector named the column, and not files */
};

/* Returns a joint machine for each machine of the first column that has a partner in another column. Machines
 * pair by name, and then by position. Adds to `notices` what was pooled, paired by position or left out. */
struct machines pair_columns(struct arena *arena, const struct paired_column *columns, size_t count,
                             struct texts *notices);
