#include "src/base/suggest.h"

enum {
    MAX_SUGGESTED = 3,
    MAX_LISTED = 20,
    MAX_TYPED_BYTES = 255,
    MIN_PART_BYTES = 3,     /* a shorter text is a part of too many names */
    MIN_MISTYPED_START = 6, /* bytes, from which the start of a name may have a slip too */
    MIN_STEM_BYTES = 7,
    MAX_EDITS = 3,
};

/* Lower is closer. A name's start ties with one edit, and another part ranks between two edits and three. */
enum {
    COST_OF_EDIT = 2,
    COST_OF_START = 2,
    COST_OF_PART = 5,
    COST_OF_STEM = 6,
    COST_TOO_HIGH = COST_OF_EDIT * MAX_EDITS + 1
};

/* Edits from the typed text to a whole name, and to the closest of its starts. */
struct distances {
    size_t whole, start;
};

static char fold_case(char c)
{
    return (char)(is_upper(c) ? c - 'A' + 'a' : c);
}

static size_t allowed_edits(size_t length)
{
    return length < 3 ? 0 : length < 7 ? 1 : length < 12 ? 2 : MAX_EDITS;
}

/* Optimal string alignment distances from `typed`, which is in lower case. A distance above `limit` is only
 * known to be above it: the table is filled near its diagonal, and no further than a row without hope. */
static struct distances measure_distances(const char *typed, size_t length, const char *name, size_t limit)
{
    uint8_t rows[3][MAX_TYPED_BYTES + 2]; /* row i, at i % 3, is for the first i bytes of the name */
    const size_t far = limit + 1;
    struct distances found = {far, far};
    for (size_t j = 0; j <= far; j++)
        rows[0][j] = (uint8_t)j;
    for (size_t i = 1, least = 0; name[i - 1] && least <= limit && i <= length + limit; i++) {
        uint8_t *row = rows[i % 3];
        const uint8_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        const size_t first = i > limit ? i - limit : 1, last = MIN(length, i + limit);
        const char c = fold_case(name[i - 1]);
        least = row[first - 1] = (uint8_t)MIN(i, far);
        row[last + 1] = (uint8_t)far;
        for (size_t j = first; j <= last; j++) {
            size_t edits = MIN(MIN(above[j], row[j - 1]) + 1U, above[j - 1] + (c == typed[j - 1] ? 0U : 1U));
            if (i > 1 && j > 1 && c == typed[j - 2] && fold_case(name[i - 2]) == typed[j - 1])
                edits = MIN(edits, two_above[j - 2] + 1U);
            row[j] = (uint8_t)edits;
            least = MIN(least, edits);
        }
        if (last == length) {
            found.start = MIN(found.start, row[length]);
            found.whole = name[i] ? far : row[length];
        }
    }
    return found;
}

/* Whether `text` starts with the `length` bytes of `part`, in any case. */
static bool starts_with_folded(const char *text, const char *part, size_t length)
{
    size_t i = 0;
    while (i < length && fold_case(text[i]) == fold_case(part[i]))
        i++;
    return i == length;
}

static bool contains_folded(const char *text, const char *part)
{
    const size_t length = strlen(part);
    for (; length >= MIN_PART_BYTES && *text; text++)
        if (starts_with_folded(text, part, length))
            return true;
    return false;
}

static size_t cost_of(const char *typed, size_t length, const char *name)
{
    const size_t limit = allowed_edits(length);
    const struct distances distances = measure_distances(typed, length, name, limit);
    const size_t cost = distances.whole <= limit ? COST_OF_EDIT * distances.whole : COST_TOO_HIGH;
    if (!distances.start && length >= MIN_PART_BYTES)
        return MIN(cost, COST_OF_START);
    const bool is_part = (distances.start == 1 && length >= MIN_MISTYPED_START) ||
                         contains_folded(name, typed) || contains_folded(typed, name);
    const size_t stem = MAX(MIN_STEM_BYTES, strlen(name) * 3 / 4); /* "regression" has that of "regressed" */
    const bool shares_stem = length >= stem && starts_with_folded(name, typed, stem);
    return MIN(cost, is_part ? COST_OF_PART : shares_stem ? COST_OF_STEM : COST_TOO_HIGH);
}

/* The distinct names of the lowest cost, up to one more than are suggested. */
static struct texts closest_names(struct arena *arena, const char *typed, const struct texts *names)
{
    const char *folded = lowercase(arena_copy(arena, typed + strspn(typed, "-")));
    const size_t length = strlen(folded);
    struct texts closest = {0};
    size_t lowest = COST_TOO_HIGH - 1;
    for (size_t i = 0; length && length <= MAX_TYPED_BYTES && i < names->count; i++) {
        const char *name = names->items[i];
        if (!name || text_equal(name, typed))
            continue;
        const size_t cost = cost_of(folded, length, name + strspn(name, "-"));
        closest.count = cost < lowest ? 0 : closest.count;
        lowest = MIN(lowest, cost);
        if (cost == lowest && closest.count <= MAX_SUGGESTED)
            texts_add_once(arena, &closest, name);
    }
    return closest;
}

const char *did_you_mean(struct arena *arena, const char *typed, const struct texts *names,
                         const char *otherwise)
{
    const struct texts closest = closest_names(arena, typed, names);
    if (!closest.count || closest.count > MAX_SUGGESTED)
        return otherwise;
    return arena_printf(arena, "did you mean \"%s\"?", texts_join(arena, &closest, "\" or \""));
}

const char *suggest_or_list(struct arena *arena, const char *typed, const struct texts *names)
{
    const char *list = names->count ? join_first_names(arena, *names, MAX_LISTED) : "none";
    return did_you_mean(arena, typed, names,
                        arena_printf(arena, "there %s %s", names->count > 1 ? "are" : "is", list));
}
