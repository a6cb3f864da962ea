/* What a function is made of, in one profile or in two. */
#pragma once

#include "ui/views/profile/functions.h"

struct part_row {
    struct part_pair pair;
    const struct profile_view *view;
    double widest_share;
};

/* Of struct part_row. Counters whose function has another hash mean other things, so only the later are
 * shown. */
struct table parts_table(struct arena *arena, const struct function_row *function);

const struct part *row_part(const struct part_row *row); /* the later, if it has that */
