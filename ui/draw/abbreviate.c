#include "ui/draw/abbreviate.h"

#include <stdlib.h>
#include <string.h>

#include "ui/draw/visible.h"

enum { FAR = 60, SHORTEST_PIECE = 3 };

struct neighbour {
    const char *name;
    size_t shared;        /* bytes in common with the name before */
    size_t before, after; /* the nearest entries that share less than this one: 0 or `count` for none */
};

struct character {
    size_t offset, size; /* bytes, with its combining marks */
    int32_t width;
    int32_t word;     /* characters of one word have the same number */
    int32_t distance; /* from anything that matters; the nearest are kept */
    bool kept;
};

struct spelling VEC_OF(struct character);

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

struct neighbours neighbours_of(struct arena *arena, struct texts *names)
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

static struct spelling spell(struct arena *arena, const char *name)
{
    struct spelling spelling = {0};
    int32_t word = 0;
    for (const char *at = name; *at;) {
        const char *start = at;
        const bool separates = (uint8_t)*at < 0x80 && !is_letter(*at) && !is_digit(*at);
        const int32_t width = code_width(utf8_next(&at));
        word += separates;
        if (width || !spelling.count)
            *PUSH(arena, &spelling) =
                (struct character){(size_t)(start - name), 0, width, word, INT32_MAX, false};
        spelling.items[spelling.count - 1].size += (size_t)(at - start);
        word += separates;
    }
    return spelling;
}

/* The byte at `offset` matters. So does its word, and what precedes that more than what follows:
 * in "size=64" the key explains the value. */
static void attract(struct spelling *spelling, size_t offset, int32_t handicap)
{
    int32_t centre = 0;
    while ((size_t)centre + 1 < spelling->count && spelling->items[centre + 1].offset <= offset)
        centre++;
    for (int32_t i = 0; (size_t)i < spelling->count; i++) {
        struct character *character = &spelling->items[i];
        const int32_t weight = character->word == spelling->items[centre].word ? 1 : i < centre ? 3 : 4;
        character->distance = MIN(character->distance, handicap + weight * abs(i - centre));
    }
}

static bool is_in_word(char c)
{
    return is_letter(c) || is_digit(c);
}

/* What shows the difference: a word that is only the start of the neighbour's, or else what comes next.
 * Where nothing does, the neighbour has to show it. */
static void attract_to_branch(struct spelling *spelling, const char *name, const char *other, size_t offset)
{
    if (offset && is_in_word(name[offset - 1]) && !is_in_word(name[offset]) && is_in_word(other[offset]))
        attract(spelling, offset - 1, 0);
    else if (name[offset])
        attract(spelling, offset + strspn(name + offset, " (,/"), 0);
}

/* What precedes the first space is usually the name proper, unless all the names have it. */
static void attract_to_head(struct spelling *spelling, const struct neighbours *neighbours, const char *name,
                            int32_t width)
{
    const size_t length = strcspn(name, " ");
    const bool is_common =
        neighbours->count > 1 &&
        strncmp(neighbours->items->name, neighbours->items[neighbours->count - 1].name, length) == 0;
    attract(spelling, 0, is_common ? FAR : 1);
    for (size_t i = 0; !is_common && length <= (size_t)width / 2 && i < spelling->count &&
                       spelling->items[i].offset < length;
         i++) {
        spelling->items[i].distance = 1;
        spelling->items[i].word = -1; /* all one, even with dots in it */
    }
}

static void attract_to_branches(struct spelling *spelling, const struct neighbours *neighbours,
                                const char *name)
{
    const struct neighbour *items = neighbours->items;
    const struct neighbour *found = bsearch(&name, items, neighbours->count, sizeof *items, compare_names);
    if (!found)
        return;
    const size_t place = (size_t)(found - items);
    for (size_t i = place; i > 0; i = items[i].before)
        attract_to_branch(spelling, name, items[i - 1].name, items[i].shared);
    for (size_t i = place + 1; i < neighbours->count; i = items[i].after)
        attract_to_branch(spelling, name, items[i].name, items[i].shared);
}

/* Of equally near ones, the later: the last branch is the one from the closest neighbour. */
static int compare_nearness(const void *a, const void *b)
{
    const struct character *left = *(struct character *const *)a, *right = *(struct character *const *)b;
    return left->distance != right->distance ? COMPARE(left->distance, right->distance)
                                             : COMPARE(right, left);
}

/* Characters that are kept or lost together. */
struct span {
    size_t first, end;
};

static struct span word_around(const struct spelling *spelling, size_t index)
{
    struct span word = {index, index + 1};
    while (word.first && spelling->items[word.first - 1].word == spelling->items[index].word)
        word.first--;
    while (word.end < spelling->count && spelling->items[word.end].word == spelling->items[index].word)
        word.end++;
    return word;
}

/* Each gap takes a cell for its ellipsis, so a span that closes one costs less. */
static bool try_keeping(struct spelling *spelling, struct span span, int32_t *room)
{
    struct character *items = spelling->items;
    int32_t cost = (span.first && !items[span.first - 1].kept) +
                   (span.end < spelling->count && !items[span.end].kept) - 1;
    for (size_t i = span.first; i < span.end; i++)
        cost += items[i].width;
    for (size_t i = span.first; cost <= *room && i < span.end; i++)
        items[i].kept = true;
    *room -= items[span.first].kept ? cost : 0;
    return items[span.first].kept;
}

static bool has_kept_neighbour(const struct spelling *spelling, struct span span)
{
    return !span.first || spelling->items[span.first - 1].kept ||
           (span.end < spelling->count && spelling->items[span.end].kept);
}

/* False if the words in which the name branches do not all fit. */
static bool keep_words(struct spelling *spelling, struct character *const *queue, int32_t room)
{
    struct span word = {0};
    for (size_t i = 0; i < spelling->count; i++) {
        const size_t index = (size_t)(queue[i] - spelling->items);
        if (queue[i]->kept || (index >= word.first && index < word.end))
            continue;
        word = word_around(spelling, index);
        if (!queue[i]->distance && !try_keeping(spelling, word, &room))
            return false;
        if (queue[i]->distance && has_kept_neighbour(spelling, word))
            try_keeping(spelling, word, &room);
    }
    /* What is left goes to the start of a word, which reads better than an end. */
    for (size_t i = 0; room >= SHORTEST_PIECE && i < spelling->count; i++)
        if (!spelling->items[i].kept && (!i || spelling->items[i - 1].kept))
            while (i < spelling->count && !spelling->items[i].kept &&
                   try_keeping(spelling, (struct span){i, i + 1}, &room))
                i++;
    return true;
}

static void keep_nearest(struct arena *arena, struct spelling *spelling, int32_t width)
{
    struct character **queue = NEW(arena, struct character *, spelling->count);
    for (size_t i = 0; i < spelling->count; i++)
        queue[i] = &spelling->items[i];
    sort_items(queue, spelling->count, sizeof(struct character *), compare_nearness);
    int32_t room = width - 1;
    if (keep_words(spelling, queue, room))
        return;
    for (size_t i = 0; i < spelling->count; i++)
        spelling->items[i].kept = false;
    for (size_t i = 0; i < spelling->count; i++) {
        const size_t index = (size_t)(queue[i] - spelling->items);
        try_keeping(spelling, (struct span){index, index + 1}, &room);
    }
}

const char *abbreviate(struct arena *arena, const struct neighbours *neighbours, const char *name,
                       int32_t width)
{
    if (shown_width(name) <= width)
        return name;
    struct spelling spelling = spell(arena, name);
    attract_to_head(&spelling, neighbours, name, width);
    attract_to_branches(&spelling, neighbours, name);
    keep_nearest(arena, &spelling, width);

    const char *ellipsis = visible(arena, "…");
    char *brief = NEW(arena, char, strlen(name) * strlen(ellipsis) + 1), *out = brief;
    for (const struct character *character = spelling.items; character < spelling.items + spelling.count;
         character++) {
        if (character->kept)
            out = stpncpy(out, name + character->offset, character->size);
        else if (character == spelling.items || character[-1].kept)
            out = stpcpy(out, ellipsis);
    }
    return brief;
}
