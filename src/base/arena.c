#include "src/base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Under AddressSanitizer every object gets a block of its own, so that overruns are seen. */
#ifdef __SANITIZE_ADDRESS__
enum { BLOCK_BYTES = 0 };
#else
enum { BLOCK_BYTES = 64 << 10 };
#endif

enum { ALIGNMENT = 8 }; /* enough for double, int64_t and pointers */

struct arena_block {
    struct arena_block *next;
    alignas(ALIGNMENT) char bytes[];
};

static void (*out_of_memory_handler)(void);

void set_out_of_memory_handler(void (*handler)(void))
{
    out_of_memory_handler = handler;
}

void out_of_memory(void)
{
    if (out_of_memory_handler)
        out_of_memory_handler();
    abort();
}

static char *add_block(struct arena *arena, size_t bytes)
{
    struct arena_block *block = calloc(1, sizeof *block + bytes);
    if (!block)
        out_of_memory();
    block->next = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

void *arena_alloc(struct arena *arena, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        out_of_memory();
    if (bytes + ALIGNMENT > BLOCK_BYTES / 4)
        return add_block(arena, bytes);
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->next || bytes > arena->room) {
        /* Blocks start small: most arenas need little, and zeroing a block is most of its cost. */
        const size_t wanted = MAX(2 * arena->block_bytes, 4 * bytes + BLOCK_BYTES / 64);
        arena->room = arena->block_bytes = wanted > BLOCK_BYTES ? BLOCK_BYTES : wanted;
        arena->next = add_block(arena, arena->room);
    }
    char *object = arena->next;
    arena->next += bytes;
    arena->room -= bytes;
    return object;
}

void arena_release(struct arena *arena)
{
    for (struct arena_block *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    *arena = (struct arena){0};
}

void arena_rewind(struct arena *arena)
{
    const size_t block_bytes = arena->block_bytes;
    if (arena->next && !arena->blocks->next) {
        arena->next = memset(arena->blocks->bytes, 0, block_bytes - arena->room);
        arena->room = block_bytes;
    } else {
        arena_release(arena);
        arena->block_bytes = block_bytes; /* blocks keep growing until one block is enough */
    }
}

void arena_adopt(struct arena *arena, struct arena *other)
{
    struct arena_block **end = &arena->blocks;
    while (*end)
        end = &(*end)->next;
    *end = other->blocks;
    *other = (struct arena){0};
}

char *arena_copy(struct arena *arena, const char *text)
{
    return arena_copy_part(arena, text, strlen(text));
}

char *arena_copy_part(struct arena *arena, const char *bytes, size_t length)
{
    return memcpy(NEW(arena, char, length + 1), bytes, length);
}

char *arena_vprintf(struct arena *arena, const char *format, va_list args)
{
    char buffer[256];
    va_list copy;
    va_copy(copy, args);
    const int length = vsnprintf(buffer, sizeof buffer, format, copy);
    va_end(copy);
    const size_t size = (size_t)MAX(length, 0) + 1;
    if (size <= sizeof buffer)
        return arena_copy_part(arena, buffer, size - 1);
    char *text = NEW(arena, char, size);
    vsnprintf(text, size, format, args);
    return text;
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = arena_vprintf(arena, format, args);
    va_end(args);
    return text;
}

void *vec_reserve(struct arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (items && count < *capacity) {
        memset((char *)items + count * size, 0, size);
        return items;
    }
    *capacity = MAX(2 * count, 4);
    void *grown = arena_alloc(arena, *capacity, size);
    return items ? memcpy(grown, items, count * size) : grown;
}

void sort_items(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    size_t sorted = 1;
    for (const char *item = items; sorted < count && compare(item, item + size) <= 0; item += size)
        sorted++;
    if (sorted < count)
        qsort(items, count, size, compare);
}
