#include "src/base/intern.h"

#include <string.h>

uint64_t hash_word(uint64_t hash, uint64_t word)
{
    static const uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    hash = (hash ^ word) * golden_ratio + 1;
    hash = (hash ^ hash >> 32) * golden_ratio;
    return hash ^ hash >> 29;
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    uint64_t word = 0;
    for (size_t i = 0; i < size; i++) {
        word = word << 8 | ((const uint8_t *)bytes)[i];
        if (i % 8 == 7)
            hash = hash_word(hash, word);
    }
    return hash_word(hash_word(hash, word), size);
}

/* The slot that holds the key, or the free one where it belongs. */
static uint32_t *find_slot(const struct interner *interner, struct key key)
{
    for (size_t i = key.hash;; i++) {
        uint32_t *slot = &interner->slots[i & (interner->slot_count - 1)];
        if (!*slot)
            return slot;
        const struct key *held = &interner->keys.items[*slot - 1];
        if (held->hash == key.hash && held->size == key.size && !memcmp(held->text, key.text, key.size))
            return slot;
    }
}

static void grow(struct arena *arena, struct interner *interner)
{
    interner->slot_count = GREATER(4 * interner->slot_count, 16);
    interner->slots = NEW(arena, uint32_t, interner->slot_count);
    for (uint32_t i = 0; i < interner->keys.count; i++)
        *find_slot(interner, interner->keys.items[i]) = i + 1;
}

uint32_t intern_bytes(struct arena *arena, struct interner *interner, const void *bytes, size_t size)
{
    if (2 * interner->keys.count >= interner->slot_count)
        grow(arena, interner);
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

int64_t interned(const struct interner *interner, const char *text)
{
    const size_t size = strlen(text);
    const struct key key = {text, (uint32_t)size, (uint32_t)hash_bytes(0, text, size)};
    return interner->slots ? (int64_t)*find_slot(interner, key) - 1 : -1;
}
