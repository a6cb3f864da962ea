/* The table of a function's parts, such as its lines, counters or calls, in one profile or in two. */
#pragma once

#include "ui/views/profile/functions.h"

struct part_row {
    struct part_pair pair;
    const struct profile_view *view;
    double widest_share; /* the share that fills a bar */
};

/* A table of struct part_row. A function that both profiles have shows only its later parts if the profiles
 * count different things, or if it is instrumented and its hash changed, so that its counters differ. */
struct table parts_table(struct arena *arena, const struct function_row *function);

const struct part *row_part(const struct part_row *row); /* the later side, or else the earlier */
