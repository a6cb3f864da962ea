#include "ui/draw/abbreviate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "src/model/commit.h"
#include "ui/draw/visible.h"

/* What it costs to hide something. A word is known by its first letters, and a number needs all of its
 * digits. */
static const double closest_difference_cost = 120, difference_cost = 60, key_cost = 8, digit_cost = 4,
                    first_letter_cost = 1.5, other_cost = 0.4, split_word_cost = 4;
static const double common_head_share = 0.25; /* of those costs, for what comes before any difference */

enum { FIRST_LETTERS = 4 };

/* A character with its combining marks. A name's list of them ends with an empty one. */
struct character {
    size_t offset;   /* in bytes, within the name */
    int32_t x;       /* the cells before it */
    double cost;     /* of hiding it; after accumulate_costs(), of hiding all before it */
    bool is_in_word; /* a letter or digit, or not ASCII */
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

const struct neighbour *find_neighbour(const struct neighbours *neighbours, const char *name)
{
    return bsearch(&name, neighbours->items, neighbours->count, sizeof *neighbours->items, compare_names);
}

static bool is_word_byte(char c)
{
    return is_letter(c) || is_digit(c) || (uint8_t)c >= 0x80;
}

static struct characters split_characters(struct arena *arena, const char *name, struct byte_range part)
{
    struct characters chars = {0};
    int32_t x = 0;
    for (const char *at = name + part.first; at < name + part.end;) {
        const char *start = at;
        const int32_t width = code_width(utf8_next(&at));
        if (width || !chars.count)
            *PUSH(arena, &chars) = (struct character){(size_t)(start - name), x, 0, is_word_byte(*start)};
        x += width;
    }
    *PUSH(arena, &chars) = (struct character){part.end, x, 0, false};
    return chars;
}

/* The characters from `first` to before `end`. */
struct char_range {
    size_t first, end;
};

static struct char_range word_around(const struct characters *chars, size_t index)
{
    struct char_range word = {index, index + 1};
    while (chars->items[index].is_in_word && word.first && chars->items[word.first - 1].is_in_word)
        word.first--;
    while (chars->items[index].is_in_word && chars->items[word.end].is_in_word)
        word.end++;
    return word;
}

static void share_cost(struct characters *chars, struct char_range range, double cost)
{
    for (size_t i = range.first; i < range.end; i++)
        chars->items[i].cost += cost / (double)(range.end - range.first);
}

/* The character that shows how `name` differs from `other`, with which it shares `shared` bytes: the end of a
 * word that goes on in `other`, or else the start of the next text. `chars->count` if that is not in `chars`.
 */
static size_t telling_character(const struct characters *chars, const char *name, const char *other,
                                size_t shared)
{
    const bool ends_word = shared && is_word_byte(name[shared - 1]) && !is_word_byte(name[shared]) &&
                           is_word_byte(other[shared]);
    const size_t offset = ends_word ? shared - 1 : shared + strspn(name + shared, " (,/");
    if (offset < chars->items->offset || offset >= chars->items[chars->count - 1].offset)
        return chars->count;
    size_t index = 0;
    while (chars->items[index + 1].offset <= offset)
        index++;
    return index;
}

/* Makes it costly to hide the character, its word, and the word before: in "size=64" the key explains the
 * value. */
static void mark_difference(struct characters *chars, size_t index, double cost)
{
    const struct char_range word = word_around(chars, index);
    chars->items[index].cost += cost;
    share_cost(chars, word, cost / 2);
    if (word.first > 1)
        share_cost(chars, word_around(chars, word.first - 2), key_cost);
}

/* Marks each place where the name differs from a neighbour. Returns the range from the first such character
 * to the last, which tells the name from its closest neighbour. The range is empty if there is none. */
static struct char_range mark_differences(struct characters *chars, const struct neighbours *neighbours,
                                          const char *name)
{
    const struct neighbour *items = neighbours->items, *found = find_neighbour(neighbours, name);
    struct char_range marked = {chars->count, 0};
    for (size_t side = 0; found && side < 2; side++)
        for (size_t i = (size_t)(found - items) + side; i > 0 && i < neighbours->count;
             i = side ? items[i].after : items[i].before) {
            const size_t index = telling_character(chars, name, items[i - 1 + side].name, items[i].shared);
            if (index == chars->count)
                continue;
            mark_difference(chars, index, difference_cost);
            marked = (struct char_range){MIN(marked.first, index), MAX(marked.end, index + 1)};
        }
    if (!marked.end)
        return (struct char_range){0};
    mark_difference(chars, marked.end - 1, closest_difference_cost);
    return marked;
}

/* Adds what each character is worth in itself. The first `common_count` are the same in all names. */
static void mark_text(struct characters *chars, const char *name, size_t common_count)
{
    for (size_t i = 0, letters = 0; i + 1 < chars->count; i++) {
        struct character *character = &chars->items[i];
        const char first_byte = name[character->offset];
        letters = !character->is_in_word ? 0 : is_upper(first_byte) ? 1 : letters + 1;
        const double cost = is_digit(first_byte)                  ? digit_cost
                            : letters && letters <= FIRST_LETTERS ? first_letter_cost
                                                                  : other_cost;
        character->cost += i >= FIRST_LETTERS && i < common_count ? cost * common_head_share : cost;
    }
}

static void accumulate_costs(struct characters *chars)
{
    double total = 0;
    for (struct character *character = chars->items; character < chars->items + chars->count; character++) {
        const double own = character->cost;
        character->cost = total;
        total += own;
    }
}

/* What it costs to hide the range. The end of a word that follows an ellipsis is hard to read. */
static double cut_cost(const struct characters *chars, struct char_range cut)
{
    const struct character *first = &chars->items[cut.first], *end = &chars->items[cut.end];
    return end->cost - first->cost + (end[-1].is_in_word && end->is_in_word ? split_word_cost : 0);
}

/* The cheapest range to hide so that the rest, with an ellipsis, fits in `width`. */
static struct char_range cheapest_cut(const struct characters *chars, int32_t width)
{
    const size_t last = chars->count - 1;
    struct char_range best = {0, last};
    double lowest = INFINITY;
    for (size_t first = 0; chars->items[first].x < width; first++)
        for (size_t end = last; chars->items[first].x + chars->items[last].x - chars->items[end].x < width;
             end--) {
            const double cost = cut_cost(chars, (struct char_range){first, end});
            best = cost <= lowest ? (struct char_range){first, end} : best;
            lowest = MIN(lowest, cost);
        }
    return best;
}

/* The characters around `index`, starting at its word if that fits, which take at most `width` cells. */
static struct char_range window_around(const struct characters *chars, size_t index, int32_t width)
{
    struct char_range window = {word_around(chars, index).first, index + 1};
    while (chars->items[window.end].x - chars->items[window.first].x > width)
        window.first++;
    while (window.end + 1 < chars->count &&
           chars->items[window.end + 1].x - chars->items[window.first].x <= width)
        window.end++;
    return window;
}

static const char *copy_characters(struct arena *arena, const char *name, const struct characters *chars,
                                   struct char_range range)
{
    const size_t first = chars->items[range.first].offset;
    return arena_copy_part(arena, name + first, chars->items[range.end].offset - first);
}

/* Whether the name is a hash, and its first `width` digits tell it from the others. */
static bool is_hash_told_by_start(const struct neighbours *neighbours, const char *name, int32_t width)
{
    if (width < MIN_COMMIT_DIGITS || !label_is_hash(name, 0) || !name[strspn(name, DIGITS)])
        return false;
    const struct neighbour *found = find_neighbour(neighbours, name);
    return found && found->shared < (size_t)width &&
           (found + 1 == neighbours->items + neighbours->count || found[1].shared < (size_t)width);
}

const char *abbreviate_part(struct arena *arena, const struct neighbours *neighbours, const char *name,
                            struct byte_range part, int32_t width)
{
    const char *whole = arena_copy_part(arena, name + part.first, part.end - part.first);
    if (visible_width(whole) <= MAX(width, 0))
        return whole;
    if (is_hash_told_by_start(neighbours, whole, width))
        return arena_copy_part(arena, whole, (size_t)width);
    struct characters chars = split_characters(arena, name, part);
    const struct char_range differences = mark_differences(&chars, neighbours, name);
    mark_text(&chars, name, word_around(&chars, differences.first).first);
    accumulate_costs(&chars);
    const struct char_range cut = cheapest_cut(&chars, width);
    const char *ellipsis = visible(arena, "…");
    if (differences.end && differences.first >= cut.first && differences.end <= cut.end && width > 4) {
        const struct char_range window = window_around(&chars, differences.end - 1, width - 2);
        return arena_printf(arena, "%s%s%s", ellipsis, copy_characters(arena, name, &chars, window),
                            ellipsis);
    }
    return arena_printf(arena, "%s%s%s",
                        copy_characters(arena, name, &chars, (struct char_range){0, cut.first}), ellipsis,
                        copy_characters(arena, name, &chars, (struct char_range){cut.end, chars.count - 1}));
}

const char *abbreviate(struct arena *arena, const struct neighbours *neighbours, const char *name,
                       int32_t width)
{
    return abbreviate_part(arena, neighbours, name, (struct byte_range){0, strlen(name)}, width);
}
