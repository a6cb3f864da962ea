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
    uint32_t *slots; /* a hash table: each slot has a key's number + 1, or 0 when free */
    size_t slot_count;
};

/* Both return the key's number, and add a copy of the key if it is new. */
uint32_t intern(struct arena *arena, struct interner *interner, const char *text);
uint32_t intern_bytes(struct arena *arena, struct interner *interner, const void *bytes, size_t size);

int64_t intern_find(const struct interner *interner, const char *text); /* the key's number, or -1 */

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
