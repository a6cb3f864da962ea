/* A piece of a source's text, for readers that must not change the text. */
#pragma once

#include "src/base/arena.h"

struct slice {
    const char *start, *end;
};

static inline size_t slice_length(struct slice slice)
{
    return (size_t)(slice.end - slice.start);
}

static inline const char *slice_copy(struct arena *arena, struct slice slice)
{
    return arena_copy_part(arena, slice.start, slice_length(slice));
}
