#include "src/model/commit.h"

#include <string.h>

#include "src/base/text.h"

bool label_is_hash(const char *label, size_t min_digits)
{
    const size_t length = strspn(label, HEX_DIGITS);
    return length >= min_digits && !label[length];
}

/* A copy of the hash at `start`; NULL unless only ")", "-dirty" or nothing follows the hash. */
static const char *read_hash(struct arena *arena, const char *start)
{
    const size_t length = strspn(start, DIGITS "abcdefABCDEF");
    const bool is_hash =
        length >= MIN_COMMIT_DIGITS && length <= MAX_COMMIT_DIGITS && is_one_of(start + length, "|)|-dirty");
    return is_hash ? arena_copy_part(arena, start, length) : NULL;
}

const char *hash_in_label(struct arena *arena, const char *label)
{
    const char *hash = read_hash(arena, label);
    for (const char *mark = strstr(label, "-g"); !hash && mark; mark = strstr(mark + 1, "-g"))
        hash = read_hash(arena, mark + 2);
    return hash;
}
