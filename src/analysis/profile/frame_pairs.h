/* A call tree laid out for a flame graph, each frame beside the same stack of another tree. */
#pragma once

#include "src/model/profile/frame.h"

struct frame_pair {
    const struct frame *frame;
    const struct frame *partner; /* NULL if the other tree counts nothing there */
    uint64_t start;              /* the counts to its left */
};

struct frame_pairs {
    struct frame_pair *items; /* each frame before its children, and of those the largest first */
    size_t count, capacity;
    uint64_t unpaired; /* the other tree's counts in frames that this one lacks */
};

/* The root, and every frame with a count. `other` may be NULL. */
struct frame_pairs frame_pairs_of(struct arena *arena, const struct frame *root, const struct frame *other);
