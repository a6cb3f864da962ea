/* Gives each distinct key a number, counting from 0 in order of arrival. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "src/base/arena.h"

struct key {
    const char *text; /* a NUL-terminated copy in the arena */
    uint32_t size, hash;
};

/* A zeroed interner is empty. A key is new if its number equals `keys.count` from before the call. */
struct interner {
    VEC(struct key) keys;
    uint32_t *slots; /* number + 1, or 0 when free */
    size_t slot_count;
};

uint32_t intern(struct arena *arena, struct interner *interner, const char *text);
uint32_t intern_bytes(struct arena *arena, struct interner *interner, const void *bytes, size_t size);

/* The number of a key that was interned before, or -1. */
int64_t intern_find(const struct interner *interner, const char *text);

/* Continues `hash` over more bytes. Caches store the results as run digests, so they must never change. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);
uint64_t hash_string(uint64_t hash, const char *text); /* without the NUL */

/* Continues `hash` over one number. Caches store these results too. */
static inline uint64_t hash_word(uint64_t hash, uint64_t word)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    hash = (hash ^ word) * golden_ratio + 1;
    hash = (hash ^ hash >> 32) * golden_ratio;
    return hash ^ hash >> 29;
}
