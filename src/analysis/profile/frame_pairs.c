#include "src/analysis/profile/frame_pairs.h"

#include <stdlib.h>
#include <string.h>

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const struct frame_pair *)a)->frame->name, ((const struct frame_pair *)b)->frame->name);
}

static int compare_largest_first(const void *a, const void *b)
{
    const struct frame_pair *left = a, *right = b;
    const int sign = COMPARE(right->frame->total, left->frame->total);
    return sign ? sign : compare_names(a, b);
}

/* Refills `list` with the sorted children that have a count. `parent` may be NULL. */
static void list_children(struct arena *arena, struct frame_pairs *list, const struct frame *parent,
                          int (*compare)(const void *, const void *))
{
    list->count = 0;
    for (const struct frame *child = parent ? parent->child : NULL; child; child = child->sibling)
        if (child->total)
            *PUSH(arena, list) = (struct frame_pair){.frame = child};
    sort_items(list->items, list->count, sizeof *list->items, compare);
}

static int compare_renamings(const void *a, const void *b)
{
    return strcmp(((const struct renaming *)a)->name, ((const struct renaming *)b)->name);
}

/* The frame's partner among `others`, which are sorted by name; NULL if it has none. */
static const struct frame *find_partner(const struct frame *frame, const struct frame_pairs *others,
                                        const struct renamings *renamings)
{
    const struct renaming *renaming = renamings->count
                                          ? bsearch(&(struct renaming){.name = frame->name}, renamings->items,
                                                    renamings->count, sizeof *renaming, compare_renamings)
                                          : NULL;
    const struct frame_pair wanted = {
        .frame = &(struct frame){.name = renaming ? renaming->other_name : frame->name}};
    const struct frame_pair *other =
        others->count ? bsearch(&wanted, others->items, others->count, sizeof wanted, compare_names) : NULL;
    return other ? other->frame : NULL;
}

/* Sets each child's partner and start. Returns the summed counts of the `others` that found no partner. */
static uint64_t pair_children(struct frame_pairs *children, const struct frame_pairs *others,
                              const struct renamings *renamings, uint64_t start)
{
    uint64_t unpaired = 0;
    for (size_t i = 0; i < others->count; i++)
        unpaired += others->items[i].frame->total;
    for (size_t i = 0; i < children->count; i++) {
        struct frame_pair *child = &children->items[i];
        child->partner = find_partner(child->frame, others, renamings);
        child->start = start;
        start += MIN(child->frame->total, UINT64_MAX - start);
        unpaired -= child->partner ? child->partner->total : 0;
    }
    return unpaired;
}

struct frame_pairs pair_frames(struct arena *arena, const struct frame *root, const struct frame *other,
                               struct renamings *renamings)
{
    struct arena scratch = {0};
    struct frame_pairs pairs = {0}, stack = {0}, children = {0}, others = {0};
    sort_items(renamings->items, renamings->count, sizeof *renamings->items, compare_renamings);
    *PUSH(&scratch, &stack) = (struct frame_pair){root, other, 0};
    while (stack.count) {
        const struct frame_pair pair = stack.items[--stack.count];
        *PUSH(arena, &pairs) = pair;
        list_children(&scratch, &children, pair.frame, compare_largest_first);
        list_children(&scratch, &others, pair.partner, compare_names);
        pairs.unpaired += pair_children(&children, &others, renamings, pair.start);
        while (children.count)
            *PUSH(&scratch, &stack) = children.items[--children.count];
    }
    arena_release(&scratch);
    return pairs;
}

struct widest_frames find_widest_frames(struct arena *arena, const struct frame *root)
{
    struct widest_frames frames = {0};
    for (const struct frame *frame = root ? frame_next(root) : NULL; frame; frame = frame_next(frame)) {
        while (frames.count <= frame->name_number)
            *PUSH(arena, &frames) = NULL;
        const struct frame **widest = &frames.items[frame->name_number];
        *widest = frame->total > (*widest ? (*widest)->total : 0) ? frame : *widest;
    }
    return frames;
}

const struct frame *widest_frame(const struct widest_frames *frames, const char *name)
{
    for (size_t i = 0; name && i < frames->count; i++)
        if (frames->items[i] && !strcmp(frames->items[i]->name, name))
            return frames->items[i];
    return NULL;
}
