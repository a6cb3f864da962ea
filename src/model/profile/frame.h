/* A call tree: stacks that begin alike share their frames. */
#pragma once

#include "src/base/intern.h"

struct frame {
    const char *name;     /* as written; NULL for the root, which stands for all stacks */
    uint32_t name_number; /* equal for equal names of one tree, and counts from 0 */
    uint32_t depth;       /* 0 for the root */
    uint64_t self, total; /* counts of the stacks that end here, and of all that include this frame */
    struct frame *parent;
    struct frame *child, *sibling; /* the first child and the next sibling, in no particular sequence */
};

/* Set `arena`, which will hold the tree, and zero the rest. */
struct frame_builder {
    struct arena *arena;
    struct interner names;      /* by `name_number` */
    struct interner calls;      /* each key is a parent's address and a child's name number */
    VEC(struct frame *) frames; /* by the number in `calls` */
    struct frame *root;
};

struct frame *frame_root(struct frame_builder *builder); /* made on first use */

/* The parent's child with this name, which is added if necessary. The name is copied. */
struct frame *frame_find_or_add_child(struct frame_builder *builder, struct frame *parent, const char *name,
                                      size_t length);

/* Adds `count` to the stack that ends at `leaf`. Sums saturate. */
void frame_add_stack(struct frame *leaf, uint64_t count);

/* The next frame in a walk from the root, each frame before its children; NULL at the end. */
const struct frame *frame_next(const struct frame *frame);
