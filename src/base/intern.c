#include "src/base/intern.h"

#include <string.h>

/* Eight bytes as a number, the most significant first. Compiles to a single load. */
static inline uint64_t big_endian_word(const uint8_t *at)
{
    return (uint64_t)at[0] << 56 | (uint64_t)at[1] << 48 | (uint64_t)at[2] << 40 | (uint64_t)at[3] << 32 |
           (uint64_t)at[4] << 24 | (uint64_t)at[5] << 16 | (uint64_t)at[6] << 8 | at[7];
}

/* Hashes each whole word, then the last eight bytes or fewer, then the size. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    const uint8_t *first = bytes;
    uint64_t last = size >= sizeof last ? big_endian_word(first + size - sizeof last) : 0;
    for (size_t i = 0; size < sizeof last && i < size; i++)
        last = last << 8 | first[i];
    for (size_t i = 0; i + sizeof last <= size; i += sizeof last)
        hash = hash_word(hash, big_endian_word(first + i));
    return hash_word(hash_word(hash, last), size);
}

uint64_t hash_string(uint64_t hash, const char *text)
{
    return hash_bytes(hash, text, strlen(text));
}

/* The slot that holds the key, or else the free slot where the key belongs. */
static uint32_t *find_slot(const struct interner *interner, struct key key)
{
    for (size_t i = key.hash;; i++) {
        uint32_t *slot = &interner->slots[i & (interner->slot_count - 1)];
        if (!*slot)
            return slot;
        const struct key *other = &interner->keys.items[*slot - 1];
        if (other->hash == key.hash && other->size == key.size && !memcmp(other->text, key.text, key.size))
            return slot;
    }
}

static void grow_slots(struct arena *arena, struct interner *interner)
{
    interner->slot_count = MAX(4 * interner->slot_count, 16);
    interner->slots = NEW(arena, uint32_t, interner->slot_count);
    for (uint32_t i = 0; i < interner->keys.count; i++)
        *find_slot(interner, interner->keys.items[i]) = i + 1;
}

uint32_t intern_bytes(struct arena *arena, struct interner *interner, const void *bytes, size_t size)
{
    if (2 * interner->keys.count >= interner->slot_count)
        grow_slots(arena, interner);
    struct key key = {bytes, (uint32_t)size, (uint32_t)hash_bytes(0, bytes, size)};
    uint32_t *slot = find_slot(interner, key);
    if (!*slot) {
        key.text = arena_copy_part(arena, bytes, size);
        *PUSH(arena, &interner->keys) = key;
        *slot = (uint32_t)interner->keys.count;
    }
    return *slot - 1;
}

uint32_t intern(struct arena *arena, struct interner *interner, const char *text)
{
    return intern_bytes(arena, interner, text, strlen(text));
}

int64_t intern_find(const struct interner *interner, const char *text)
{
    const size_t size = strlen(text);
    const struct key key = {text, (uint32_t)size, (uint32_t)hash_bytes(0, text, size)};
    return interner->slots ? (int64_t)*find_slot(interner, key) - 1 : -1;
}
