/* An order of functions in a binary. */
#pragma once

#include "src/layout/program.h"

#define NOT_TRACED UINT32_MAX

struct slot {
    const char *name;
    uint32_t function; /* or NOT_TRACED, for a symbol that only takes room */
    uint32_t size;
    uint64_t offset;
};

/* Once it is closed, every traced function has one slot. The `listed` slots come first. */
struct layout {
    const char *name;
    VEC(struct slot) slots;
    uint32_t *slot_of; /* by function */
    size_t listed, missing;
};

struct layout layout_open(struct arena *arena, const struct program *program, const char *name);
bool layout_has(const struct layout *layout, uint32_t function);
void layout_add(struct arena *arena, struct layout *layout, const struct program *program, uint32_t function);
void layout_add_stranger(struct arena *arena, struct layout *layout, const char *symbol, uint32_t size);

/* Appends the missing functions by their keys, a sequence that says nothing of the traces. */
void layout_close(struct arena *arena, struct layout *layout, const struct program *program);

struct page_range {
    size_t first, end;
};

/* Those that it spans: none if it has no size. */
struct page_range slot_pages(const struct slot *slot, const struct program *program);
size_t layout_page_count(const struct layout *layout, const struct program *program);
