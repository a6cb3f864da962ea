/* Abbreviates the names in a column, dropping what they share and keeping what tells them apart. */
#pragma once

#include "src/base/text.h"

struct neighbour {
    const char *name;
    size_t shared;        /* bytes in common with the name before */
    size_t before, after; /* the nearest entries with a smaller `shared`; 0 or `count` for none */
};

/* The distinct names of one column, sorted and linked so that their differences are found quickly. */
struct neighbours {
    struct neighbour *items;
    size_t count;
};

/* Sorts `names` and indexes them, skipping repeats. The names must come from visible(), and are borrowed. */
struct neighbours index_neighbours(struct arena *arena, struct texts *names);

const struct neighbour *find_neighbour(const struct neighbours *neighbours, const char *name); /* or NULL */

/* `name`, which is one of the neighbours, in at most `width` cells. It is cut once, where an ellipsis then
 * stands. Only if that would hide all that tells it from the others, both ends are cut instead. A hash keeps
 * its start, as in git. */
const char *abbreviate(struct arena *arena, const struct neighbours *neighbours, const char *name,
                       int32_t width);

struct byte_range {
    size_t first, end;
};

/* As abbreviate(), for only a part of the name. */
const char *abbreviate_part(struct arena *arena, const struct neighbours *neighbours, const char *name,
                            struct byte_range part, int32_t width);
