#include "ui/draw/abbreviate.h"

#include <stdlib.h>
#include <string.h>

#include "ui/draw/visible.h"

enum { COMMON_HEAD_DISTANCE = 60, MIN_FRAGMENT_CELLS = 3 }; /* see mark_head() and keep_words() */

struct neighbour {
    const char *name;
    size_t shared;        /* bytes in common with the name before */
    size_t before, after; /* the nearest entries with a smaller `shared`; 0 or `count` for none */
};

struct character {
    size_t offset, size; /* bytes, with its combining marks */
    int32_t width;
    int32_t word;     /* its word's number; an ASCII space or punctuation mark is a word of its own */
    int32_t distance; /* from the nearest important character; the lowest are kept first */
    bool is_kept;
};

struct characters VEC_OF(struct character);

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

struct neighbours index_neighbours(struct arena *arena, struct texts *names)
{
    sort_items(names->items, names->count, sizeof *names->items, compare_names);
    struct neighbour *items = NEW(arena, struct neighbour, names->count);
    size_t count = 0;
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i], *last = count ? items[count - 1].name : "";
        size_t shared = 0, before = count ? count - 1 : 0;
        while (name[shared] && name[shared] == last[shared])
            shared++;
        if (count && !name[shared])
            continue;
        while (before && items[before].shared >= shared)
            before = items[before].before;
        items[count++] = (struct neighbour){name, shared, before, 0};
    }
    for (size_t i = count; i-- > 0;)
        for (items[i].after = i + 1;
             items[i].after < count && items[items[i].after].shared >= items[i].shared;)
            items[i].after = items[items[i].after].after;
    return (struct neighbours){items, count};
}

static bool is_letter_or_digit(char c)
{
    return is_letter(c) || is_digit(c);
}

static struct characters split_characters(struct arena *arena, const char *name)
{
    struct characters chars = {0};
    int32_t word = 0;
    for (const char *at = name; *at;) {
        const char *start = at;
        const bool separates = (uint8_t)*at < 0x80 && !is_letter_or_digit(*at);
        const int32_t width = code_width(utf8_next(&at));
        word += separates;
        if (width || !chars.count)
            *PUSH(arena, &chars) =
                (struct character){(size_t)(start - name), 0, width, word, INT32_MAX, false};
        chars.items[chars.count - 1].size += (size_t)(at - start);
        word += separates;
    }
    return chars;
}

/* Lowers the distance of the characters near the byte at `offset`. That byte's word counts as nearest, and
 * then what precedes the word: in "size=64" the key explains the value. */
static void mark_important(struct characters *chars, size_t offset, int32_t base_distance)
{
    int32_t marked = 0;
    while ((size_t)marked + 1 < chars->count && chars->items[marked + 1].offset <= offset)
        marked++;
    for (int32_t i = 0; (size_t)i < chars->count; i++) {
        struct character *character = &chars->items[i];
        const int32_t weight = character->word == chars->items[marked].word ? 1 : i < marked ? 3 : 4;
        character->distance = MIN(character->distance, base_distance + weight * abs(i - marked));
    }
}

/* Marks as important what shows that `name` differs from `other` at `offset`: the word that ends there but
 * goes on in `other`, or else the next text. Otherwise, if `name` ends there, nothing is marked. */
static void mark_difference(struct characters *chars, const char *name, const char *other, size_t offset)
{
    if (offset && is_letter_or_digit(name[offset - 1]) && !is_letter_or_digit(name[offset]) &&
        is_letter_or_digit(other[offset]))
        mark_important(chars, offset - 1, 0);
    else if (name[offset])
        mark_important(chars, offset + strspn(name + offset, " (,/"), 0);
}

/* Marks the text before the first space, usually the name proper; only weakly if all names share it. */
static void mark_head(struct characters *chars, const struct neighbours *neighbours, const char *name,
                      int32_t width)
{
    const size_t length = strcspn(name, " ");
    const bool is_common =
        neighbours->count > 1 &&
        strncmp(neighbours->items->name, neighbours->items[neighbours->count - 1].name, length) == 0;
    mark_important(chars, 0, is_common ? COMMON_HEAD_DISTANCE : 1);
    for (size_t i = 0;
         !is_common && length <= (size_t)width / 2 && i < chars->count && chars->items[i].offset < length;
         i++) {
        chars->items[i].distance = 1;
        chars->items[i].word = -1; /* the head is one word, even with dots in it */
    }
}

/* Marks each place where `name` differs from a neighbour. */
static void mark_differences(struct characters *chars, const struct neighbours *neighbours, const char *name)
{
    const struct neighbour *items = neighbours->items;
    const struct neighbour *found = bsearch(&name, items, neighbours->count, sizeof *items, compare_names);
    if (!found)
        return;
    const size_t index = (size_t)(found - items);
    for (size_t i = index; i > 0; i = items[i].before)
        mark_difference(chars, name, items[i - 1].name, items[i].shared);
    for (size_t i = index + 1; i < neighbours->count; i = items[i].after)
        mark_difference(chars, name, items[i].name, items[i].shared);
}

/* Ties go to the later character, since the last difference is from the closest neighbour. */
static int compare_nearest_first(const void *a, const void *b)
{
    const struct character *left = *(struct character *const *)a, *right = *(struct character *const *)b;
    return left->distance != right->distance ? COMPARE(left->distance, right->distance)
                                             : COMPARE(right, left);
}

/* Characters that are kept or dropped together. */
struct char_range {
    size_t first, end;
};

static struct char_range word_around(const struct characters *chars, size_t index)
{
    struct char_range word = {index, index + 1};
    while (word.first && chars->items[word.first - 1].word == chars->items[index].word)
        word.first--;
    while (word.end < chars->count && chars->items[word.end].word == chars->items[index].word)
        word.end++;
    return word;
}

/* Keeps the range and deducts its cost from `room`, in cells; false if it does not fit. Each gap takes a cell
 * for its ellipsis, so a range that closes a gap costs less. */
static bool keep_if_fits(struct characters *chars, struct char_range range, int32_t *room)
{
    struct character *items = chars->items;
    int32_t cost = (range.first && !items[range.first - 1].is_kept) +
                   (range.end < chars->count && !items[range.end].is_kept) - 1;
    for (size_t i = range.first; i < range.end; i++)
        cost += items[i].width;
    for (size_t i = range.first; cost <= *room && i < range.end; i++)
        items[i].is_kept = true;
    *room -= items[range.first].is_kept ? cost : 0;
    return items[range.first].is_kept;
}

/* Whether the range starts the name or lies next to a kept character. */
static bool adjoins_kept(const struct characters *chars, struct char_range range)
{
    return !range.first || chars->items[range.first - 1].is_kept ||
           (range.end < chars->count && chars->items[range.end].is_kept);
}

/* Keeps the words that hold a difference, and then adjoining text. False if the former do not all fit. */
static bool keep_words(struct characters *chars, struct character *const *by_distance, int32_t room)
{
    struct char_range word = {0};
    for (size_t i = 0; i < chars->count; i++) {
        const size_t index = (size_t)(by_distance[i] - chars->items);
        if (by_distance[i]->is_kept || (index >= word.first && index < word.end))
            continue;
        word = word_around(chars, index);
        if (!by_distance[i]->distance && !keep_if_fits(chars, word, &room))
            return false;
        if (by_distance[i]->distance && adjoins_kept(chars, word))
            keep_if_fits(chars, word, &room);
    }
    /* Leftover room goes to the start of a dropped word, which reads better than an end. */
    for (size_t i = 0; room >= MIN_FRAGMENT_CELLS && i < chars->count; i++)
        if (!chars->items[i].is_kept && (!i || chars->items[i - 1].is_kept))
            while (i < chars->count && !chars->items[i].is_kept &&
                   keep_if_fits(chars, (struct char_range){i, i + 1}, &room))
                i++;
    return true;
}

/* Keeps whole words if it can, and otherwise the nearest single characters. */
static void choose_kept_characters(struct arena *arena, struct characters *chars, int32_t width)
{
    struct character **by_distance = NEW(arena, struct character *, chars->count);
    for (size_t i = 0; i < chars->count; i++)
        by_distance[i] = &chars->items[i];
    sort_items(by_distance, chars->count, sizeof(struct character *), compare_nearest_first);
    int32_t room = width - 1;
    if (keep_words(chars, by_distance, room))
        return;
    for (size_t i = 0; i < chars->count; i++)
        chars->items[i].is_kept = false;
    for (size_t i = 0; i < chars->count; i++) {
        const size_t index = (size_t)(by_distance[i] - chars->items);
        keep_if_fits(chars, (struct char_range){index, index + 1}, &room);
    }
}

const char *abbreviate(struct arena *arena, const struct neighbours *neighbours, const char *name,
                       int32_t width)
{
    if (visible_width(name) <= width)
        return name;
    struct characters chars = split_characters(arena, name);
    mark_head(&chars, neighbours, name, width);
    mark_differences(&chars, neighbours, name);
    choose_kept_characters(arena, &chars, width);

    const char *ellipsis = visible(arena, "…");
    char *result = NEW(arena, char, strlen(name) * strlen(ellipsis) + 1), *out = result;
    for (size_t i = 0; i < chars.count; i++) {
        if (chars.items[i].is_kept)
            out = stpncpy(out, name + chars.items[i].offset, chars.items[i].size);
        else if (!i || chars.items[i - 1].is_kept)
            out = stpcpy(out, ellipsis);
    }
    return result;
}
