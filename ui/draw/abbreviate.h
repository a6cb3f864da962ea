/* Long names lose what they share with their neighbours, not what tells them apart. */
#pragma once

#include "src/base/text.h"

/* The names of one column, sorted. Those that branch from a name are found in a few steps. */
struct neighbours {
    struct neighbour *items;
    size_t count;
};

/* The names must be visible already, and are borrowed. */
struct neighbours neighbours_of(struct arena *arena, struct texts *names);

/* One of those names in at most `width` cells. */
const char *abbreviate(struct arena *arena, const struct neighbours *neighbours, const char *name,
                       int32_t width);
