/* The table of a function's parts, such as its lines, counters or calls, in one profile or in two. */
#pragma once

#include "ui/views/profile/functions.h"

struct part_row {
    struct part_pair pair;
    const struct profile_view *view;
    double widest_share;
};

/* A table of struct part_row. If an instrumented function's hash has changed, its counters do not correspond,
 * so only the later counters are shown. */
struct table parts_table(struct arena *arena, const struct function_row *function);

const struct part *row_part(const struct part_row *row); /* the later side, or else the earlier */
