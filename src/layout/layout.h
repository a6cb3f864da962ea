/* An order of functions in a binary, and where each function then lies. */
#pragma once

#include "src/layout/program.h"

#define NOT_TRACED UINT32_MAX

struct slot {
    const char *name;
    uint32_t function; /* NOT_TRACED for a symbol that only takes space */
    uint32_t size;     /* this and `offset` are in the unit of the program's sizes */
    uint64_t offset;
};

/* After layout_finish(), every traced function has one slot. */
struct layout {
    const char *name;
    VEC(struct slot) slots;
    uint32_t *slot_of;      /* by function; UINT32_MAX until the function is added */
    size_t listed, missing; /* how many slots were added before layout_finish(), and how many by it */
};

/* Starts an empty layout. The two "add" functions append a slot; a function may be added only once. */
struct layout layout_begin(struct arena *arena, const struct program *program, const char *name);
bool layout_has(const struct layout *layout, uint32_t function);
void layout_add(struct arena *arena, struct layout *layout, const struct program *program, uint32_t function);
void layout_add_untraced(struct arena *arena, struct layout *layout, const char *symbol, uint32_t size);

/* Appends the traced functions that are missing, sorted by `ref`: a hash, which favours no trace. */
void layout_finish(struct arena *arena, struct layout *layout, const struct program *program);

struct page_range {
    size_t first, end;
};

/* The pages that a slot spans; none if its size is 0. */
struct page_range slot_pages(const struct slot *slot, const struct program *program);
size_t layout_page_count(const struct layout *layout, const struct program *program);
