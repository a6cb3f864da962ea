/* Abbreviates the names in a column, dropping what they share and keeping what tells them apart. */
#pragma once

#include "src/base/text.h"

/* The distinct names of one column, sorted and linked so that their differences are found quickly. */
struct neighbours {
    struct neighbour *items;
    size_t count;
};

/* Sorts `names` and indexes them, skipping repeats. The names must come from visible(), and are borrowed. */
struct neighbours index_neighbours(struct arena *arena, struct texts *names);

/* `name`, which is one of the neighbours, in at most `width` cells. An ellipsis stands for each gap. */
const char *abbreviate(struct arena *arena, const struct neighbours *neighbours, const char *name,
                       int32_t width);
