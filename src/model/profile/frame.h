/* A call tree: stacks that begin alike share their frames. */
#pragma once

#include "src/base/intern.h"

struct frame {
    const char *name;     /* as written; NULL for the root, which stands for all stacks */
    uint32_t name_number; /* equal for equal names of one tree, and counts from 0 */
    uint32_t depth;       /* 0 for the root */
    uint64_t self, total; /* of the stacks that end here, and of all that come this way */
    struct frame *parent;
    struct frame *child, *sibling; /* the first and the next, in no particular sequence */
};

/* Zeroed but for `arena`, which will hold the tree, it is empty. */
struct frame_builder {
    struct arena *arena;
    struct interner names; /* by `name_number` */
    struct interner calls;
    VEC(struct frame *) frames; /* by call */
    struct frame *root;
};

struct frame *frame_root(struct frame_builder *builder);

/* The child that has this name, new if need be. The name is copied. */
struct frame *frame_enter(struct frame_builder *builder, struct frame *parent, const char *name,
                          size_t length);

/* Counts a stack that ends at this frame. Sums saturate. */
void frame_count(struct frame *leaf, uint64_t count);

/* Walks a tree from its root, each frame before its children, without recursion. NULL at the end. */
const struct frame *frame_next(const struct frame *frame);
