/* A piece of a source's text, for readers that leave that as it is. */
#pragma once

#include <stddef.h>

struct slice {
    const char *start, *end;
};

static inline size_t length_of(struct slice slice)
{
    return (size_t)(slice.end - slice.start);
}
