/* The columns of `compare`, whatever machines and orders they carry, as machines whose orders they are. */
#pragma once

#include "src/base/text.h"
#include "src/model/machine.h"

struct paired_column {
    const char *label;
    struct machines machines; /* of one cache, in the sequence of their files; at least one */
    struct machines earlier;  /* of the first column: the runs that came before it, under the same names */
    bool pairs_only_by_name;  /* its machines have no sequence that means anything */
    bool is_from_cache;
};

/* A machine for each of the first column's that has a partner: by name, then by position. What was
 * pooled or left over is told in `notices`. */
struct machines pair_columns(struct arena *arena, const struct paired_column *columns, size_t count,
                             struct texts *notices);
