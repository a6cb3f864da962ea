/* Memory by lifetime: everything taken from an arena lives until the arena is released. */
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <sys/param.h> /* MIN and MAX */

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define PRINTF_LIKE(format_index, first_argument_index) \
    __attribute__((format(printf, format_index, first_argument_index)))

/* A zeroed arena is empty and ready. */
struct arena {
    struct arena_block *blocks;
    char *next;               /* the free part of the current block */
    size_t room, block_bytes; /* the sizes of that part and of that block */
};

/* Zeroed memory for `count` items. Never NULL: input limits bound every request, so running out of memory is
 * not an error to recover from, and ends in out_of_memory(). */
__attribute__((returns_nonnull)) void *arena_alloc(struct arena *arena, size_t count, size_t size);
#define NEW(arena, type, count) ((type *)arena_alloc(arena, count, sizeof(type)))

void arena_release(struct arena *arena); /* frees everything, and leaves the arena ready for use */

/* Like arena_release(), but may keep a block for a loop's next turn. The arena must still be released. */
void arena_rewind(struct arena *arena);

/* Moves all memory of `other` into `arena`, and leaves `other` empty. */
void arena_adopt(struct arena *arena, struct arena *other);

char *arena_copy(struct arena *arena, const char *text);
char *arena_copy_part(struct arena *arena, const char *bytes, size_t length); /* adds a NUL */
PRINTF_LIKE(2, 3) char *arena_printf(struct arena *arena, const char *format, ...);
PRINTF_LIKE(2, 0) char *arena_vprintf(struct arena *arena, const char *format, va_list args);

/* Calls the handler, which should clean up and exit. Aborts if there is no handler, or if it returns. */
_Noreturn void out_of_memory(void);
void set_out_of_memory_handler(void (*handler)(void));

/* A vector: a growing array in an arena. A zeroed vector is empty; growth moves the items.
 * `struct notes VEC_OF(struct note);` defines a named vector type, and VEC(int) is an unnamed one. */
#define VEC_OF(type)                                                  \
    {                                                                 \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */ \
        size_t count, capacity;                                       \
    }
#define VEC(type) struct VEC_OF(type)

/* Appends a zeroed item and yields the item's address. Evaluates `vec` several times. */
#define PUSH(arena, vec)                                                                                    \
    ((vec)->items = vec_reserve(arena, (vec)->items, (vec)->count, &(vec)->capacity, sizeof *(vec)->items), \
     &(vec)->items[(vec)->count++])

/* For PUSH: returns `items`, or a larger copy, with a zeroed item after the first `count`. */
__attribute__((returns_nonnull)) void *vec_reserve(struct arena *arena, void *items, size_t count,
                                                   size_t *capacity, size_t size);

/* qsort, but quick if the items are sorted already, and `items` may be NULL when there are none. */
void sort_items(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b))) /* -1, 0 or 1, for comparison functions */
