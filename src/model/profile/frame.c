#include "src/model/profile/frame.h"

#include "src/model/profile/profile.h"

struct frame *frame_root(struct frame_builder *builder)
{
    if (!builder->root)
        builder->root = NEW(builder->arena, struct frame, 1);
    return builder->root;
}

struct frame *frame_find_or_add_child(struct frame_builder *builder, struct frame *parent, const char *name,
                                      size_t length)
{
    struct arena *arena = builder->arena;
    const uint32_t number = intern_bytes(arena, &builder->names, name, length);
    const uint64_t key[] = {(uintptr_t)parent, number};
    const uint32_t call = intern_bytes(arena, &builder->calls, key, sizeof key);
    if (call < builder->frames.count)
        return builder->frames.items[call];
    struct frame *frame = NEW(arena, struct frame, 1);
    *frame = (struct frame){.name = builder->names.keys.items[number].text,
                            .name_number = number,
                            .depth = parent->depth + 1,
                            .parent = parent,
                            .sibling = parent->child};
    return *PUSH(arena, &builder->frames) = parent->child = frame;
}

void frame_add_stack(struct frame *leaf, uint64_t count)
{
    leaf->self = saturated_sum(leaf->self, count);
    for (struct frame *frame = leaf; frame; frame = frame->parent)
        frame->total = saturated_sum(frame->total, count);
}

const struct frame *frame_next(const struct frame *frame)
{
    if (frame->child)
        return frame->child;
    while (frame && !frame->sibling)
        frame = frame->parent;
    return frame ? frame->sibling : NULL;
}
