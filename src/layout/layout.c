#include "src/layout/layout.h"

#include <string.h>

struct layout layout_begin(struct arena *arena, const struct program *program, const char *name)
{
    const size_t count = program->traces->functions.count;
    struct layout layout = {.name = name, .slot_of = NEW(arena, uint32_t, count)};
    memset(layout.slot_of, 0xff, count * sizeof *layout.slot_of);
    return layout;
}

bool layout_has(const struct layout *layout, uint32_t function)
{
    return layout->slot_of[function] != UINT32_MAX;
}

static uint64_t end_offset(const struct layout *layout)
{
    const struct slot *last = layout->slots.count ? &layout->slots.items[layout->slots.count - 1] : NULL;
    return last ? last->offset + last->size : 0;
}

void layout_add(struct arena *arena, struct layout *layout, const struct program *program, uint32_t function)
{
    const struct slot slot = {program->traces->functions.items[function].name, function,
                              program->sizes[function], end_offset(layout)};
    layout->slot_of[function] = (uint32_t)layout->slots.count;
    *PUSH(arena, &layout->slots) = slot;
}

void layout_add_untraced(struct arena *arena, struct layout *layout, const char *symbol, uint32_t size)
{
    const struct slot slot = {symbol, NOT_TRACED, size, end_offset(layout)};
    *PUSH(arena, &layout->slots) = slot;
}

struct omitted {
    uint64_t ref;
    uint32_t function;
};

static int compare_refs(const void *a, const void *b)
{
    return COMPARE(((const struct omitted *)a)->ref, ((const struct omitted *)b)->ref);
}

void layout_finish(struct arena *arena, struct layout *layout, const struct program *program)
{
    VEC(struct omitted) omitted = {0};
    for (uint32_t i = 0; i < program->traces->functions.count; i++)
        if (!layout_has(layout, i))
            *PUSH(arena, &omitted) = (struct omitted){program->traces->functions.items[i].ref, i};
    sort_items(omitted.items, omitted.count, sizeof *omitted.items, compare_refs);
    layout->listed = layout->slots.count;
    layout->missing = omitted.count;
    for (size_t i = 0; i < omitted.count; i++)
        layout_add(arena, layout, program, omitted.items[i].function);
}

struct page_range slot_pages(const struct slot *slot, const struct program *program)
{
    const size_t first = slot->offset / program->page_size;
    return (struct page_range){first,
                               slot->size ? (slot->offset + slot->size - 1) / program->page_size + 1 : first};
}

size_t layout_page_count(const struct layout *layout, const struct program *program)
{
    return (end_offset(layout) + program->page_size - 1) / program->page_size;
}
