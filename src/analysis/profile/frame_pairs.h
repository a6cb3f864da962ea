/* Lays out a call tree for a flame graph, and pairs each frame with the same stack of another tree. */
#pragma once

#include "src/model/profile/frame.h"

struct frame_pair {
    const struct frame *frame;
    const struct frame *partner; /* NULL if the other tree has no count for this stack */
    uint64_t start;              /* its left edge in the graph: the sum of the counts to its left */
};

struct frame_pairs {
    struct frame_pair *items; /* each frame before its children, and the largest child first */
    size_t count, capacity;
    uint64_t unpaired; /* the other tree's counts in frames that this tree lacks */
};

/* A function that the other tree calls by another name, as after its file was renamed. */
struct renaming {
    const char *name, *other_name;
};

struct renamings VEC_OF(struct renaming);

/* Lists the root and every frame that has a count. `other` may be NULL. Sorts `renamings`. */
struct frame_pairs pair_frames(struct arena *arena, const struct frame *root, const struct frame *other,
                               struct renamings *renamings);

/* For each name in a call tree, the frame with the largest total; NULL for a name without counts. */
struct widest_frames VEC_OF(const struct frame *);

struct widest_frames find_widest_frames(struct arena *arena,
                                        const struct frame *root); /* `root` may be NULL */

const struct frame *widest_frame(const struct widest_frames *frames, const char *name); /* NULL if none */
