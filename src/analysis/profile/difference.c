#include "src/analysis/profile/difference.h"

#include <math.h>
#include <string.h>

#include "src/base/intern.h"
#include "src/base/text.h"
#include "src/model/profile/perf_event.h"

const char *const function_status_names[FUNCTION_STATUS_COUNT] = {"added", "removed", "hash changed", NULL};

enum function_status pair_status(const struct function_pair *pair, bool have_hashes)
{
    if (!pair->before || !pair->after)
        return pair->after ? FUNCTION_ADDED : FUNCTION_REMOVED;
    return have_hashes && pair->before->hash != pair->after->hash ? FUNCTION_REWRITTEN : FUNCTION_KEPT;
}

int32_t pair_heat_change(const struct function_pair *pair)
{
    if (!pair->before || !pair->after)
        return 0;
    return (pair->after->heat == HEAT_HOT) - (pair->before->heat == HEAT_HOT);
}

uint64_t function_count(const struct function *function)
{
    return function ? function->count : 0;
}

uint64_t function_inclusive(const struct function *function)
{
    return function ? function->inclusive : 0;
}

double function_share(const struct function *function)
{
    return function && !isnan(function->share) ? function->share : 0;
}

bool have_comparable_counts(const struct profile *a, const struct profile *b)
{
    return perf_events_count_alike(a->name, b->name) && text_equal(profile_unit(a), profile_unit(b)) &&
           a->has_stated_summary == b->has_stated_summary;
}

/* What must be equal in a pair, the strictest first. After BY_NAME, it must also be unique on each side. */
enum match_by {
    BY_NAME_AND_HASH,
    BY_NAME,
    BY_NAME_WITHOUT_LINE,
    BY_BARE_NAME,
    BY_BARE_NAME_WITHOUT_LINE,
    MATCH_KIND_COUNT
};

/* The name of a local function without its file. LLVM's instrumentation writes `file;name`, or in clang 14
 * `file.c:name`. In the names of other profiles, what follows a file and a colon is a line number. */
static const char *without_file(const struct profile *profile, const char *name)
{
    const char *semicolon = strchr(name, ';'), *colon = strchr(name, ':');
    if (!profile_is_instrumented(profile))
        return profile->names_files && semicolon ? semicolon + 1 : name;
    if (semicolon)
        return semicolon + 1;
    return colon && colon[1] != ':' && memchr(name, '.', (size_t)(colon - name)) ? colon + 1 : name;
}

/* An edit above JavaScript's "(anonymous):LINE:COLUMN" changes its line, but not its column. */
static const char *without_line(struct arena *arena, const char *name)
{
    static const char anonymous[] = "(anonymous):";
    const char *line = strstr(name, anonymous);
    if (!line)
        return name;
    line += strlen(anonymous);
    return arena_printf(arena, "%.*s%s", (int)(line - name), name, line + strspn(line, DIGITS));
}

/* The number of the key by which the function is matched. */
static uint32_t intern_key(struct arena *arena, struct interner *keys, const struct profile *profile,
                           const struct function *function, enum match_by match_by)
{
    const char *text = match_by >= BY_BARE_NAME ? without_file(profile, function->name) : function->name;
    if (match_by == BY_NAME_WITHOUT_LINE || match_by == BY_BARE_NAME_WITHOUT_LINE)
        text = without_line(arena, text);
    const uint64_t name = intern(arena, keys, text);
    const uint64_t key[] = {UINT64_MAX, name, function->hash};
    return match_by == BY_NAME_AND_HASH ? intern_bytes(arena, keys, key, sizeof key) : (uint32_t)name;
}

struct key_use {
    size_t index;          /* of the first earlier function with the key */
    size_t earlier, later; /* how many functions of each side have the key */
};

/* Pairs the unpaired functions that have equal keys. */
static void pair_remaining(struct function_pairs *pairs, const struct profile *before,
                           const struct profile *after, bool *is_taken, enum match_by match_by)
{
    struct arena scratch = {0};
    struct interner keys = {0};
    struct key_use *uses = NEW(&scratch, struct key_use, 2 * (before->functions.count + pairs->count));
    uint32_t *later_keys = NEW(&scratch, uint32_t, pairs->count);
    for (size_t i = before->functions.count; i-- > 0;) {
        if (is_taken[i])
            continue;
        const uint32_t key = intern_key(&scratch, &keys, before, &before->functions.items[i], match_by);
        uses[key] = (struct key_use){i, uses[key].earlier + 1, 0};
    }
    for (size_t i = 0; i < pairs->count; i++)
        if (!pairs->items[i].before)
            uses[later_keys[i] = intern_key(&scratch, &keys, after, pairs->items[i].after, match_by)].later++;
    for (size_t i = 0; i < pairs->count; i++) {
        const struct key_use *use = &uses[later_keys[i]];
        if (pairs->items[i].before || !use->earlier || is_taken[use->index] ||
            (match_by > BY_NAME && use->earlier + use->later > 2))
            continue;
        pairs->items[i].before = &before->functions.items[use->index];
        is_taken[use->index] = true;
    }
    arena_release(&scratch);
}

struct ranked_pair {
    double change, inclusive_change;
    struct function_pair pair;
};

static int compare_largest_change_first(const void *a, const void *b)
{
    const struct ranked_pair *left = a, *right = b;
    int sign = COMPARE(right->change, left->change);
    sign = sign ? sign : COMPARE(right->inclusive_change, left->inclusive_change);
    sign = sign ? sign : COMPARE(function_count(right->pair.after), function_count(left->pair.after));
    sign = sign ? sign : COMPARE((uintptr_t)left->pair.after, (uintptr_t)right->pair.after);
    return sign ? sign : COMPARE(left->pair.before, right->pair.before);
}

/* How far a count moved, as a share of the larger total. Without an `earlier` profile, it moved from 0. */
static double count_change_share(const struct profile *earlier, uint64_t before, const struct profile *later,
                                 uint64_t after)
{
    earlier = earlier ? earlier : later;
    const double total = fmax(profile_value(earlier, earlier->summary.total_count),
                              profile_value(later, later->summary.total_count));
    return fabs(profile_value(later, after) - profile_value(earlier, before)) * (total > 0 ? 1 / total : 1);
}

static void sort_by_change(struct function_pairs *pairs, const struct profile *earlier,
                           const struct profile *later)
{
    const bool compares_counts = !earlier || have_comparable_counts(earlier, later);
    struct arena scratch = {0};
    struct ranked_pair *all = NEW(&scratch, struct ranked_pair, pairs->count);
    for (size_t i = 0; i < pairs->count; i++) {
        const struct function *before = pairs->items[i].before, *after = pairs->items[i].after;
        all[i].pair = pairs->items[i];
        all[i].change = fabs(function_share(after) - function_share(before));
        if (!compares_counts)
            continue;
        all[i].change += count_change_share(earlier, function_count(before), later, function_count(after));
        all[i].inclusive_change =
            count_change_share(earlier, function_inclusive(before), later, function_inclusive(after));
    }
    sort_items(all, pairs->count, sizeof *all, compare_largest_change_first);
    for (size_t i = 0; i < pairs->count; i++)
        pairs->items[i] = all[i].pair;
    arena_release(&scratch);
}

struct function_pairs pair_functions(struct arena *arena, const struct profile *before,
                                     const struct profile *after)
{
    const size_t earlier = before ? before->functions.count : 0;
    struct function_pairs pairs = {NEW(arena, struct function_pair, earlier + after->functions.count),
                                   after->functions.count, 0};
    bool *is_taken = NEW(arena, bool, earlier);
    for (size_t i = 0; i < pairs.count; i++)
        pairs.items[i].after = &after->functions.items[i];
    for (enum match_by match_by = 0; before && match_by < MATCH_KIND_COUNT; match_by++)
        pair_remaining(&pairs, before, after, is_taken, match_by);
    for (size_t i = 0; i < earlier; i++)
        if (!is_taken[i])
            pairs.items[pairs.count++].before = &before->functions.items[i];
    pairs.capacity = pairs.count;
    sort_by_change(&pairs, before, after);
    return pairs;
}

/* Gives each part a number that only the matching part of the other side shares. The key is the part's names,
 * its parent's number, and how many parts with the same names and parent came before. */
static uint32_t *number_parts(struct arena *arena, struct interner *keys, const struct parts *parts,
                              bool by_text)
{
    uint32_t *numbers = NEW(arena, uint32_t, parts->count), *parents = NEW(arena, uint32_t, parts->count + 1);
    struct interner own = {0};
    size_t *uses = NEW(arena, size_t, parts->count);
    for (size_t i = 0; i < parts->count; i++) {
        const struct part *part = &parts->items[i];
        const size_t depth = MIN(part->depth, i);
        const char *label = by_text ? part->text : part->label;
        uint64_t key[] = {parents[depth], intern(arena, keys, label ? label : ""),
                          intern(arena, keys, part->function ? part->function : ""), 0};
        key[3] = ++uses[intern_bytes(arena, &own, key, sizeof key)];
        parents[depth + 1] = numbers[i] = intern_bytes(arena, keys, key, sizeof key);
    }
    return numbers;
}

/* Adds the earlier parts from `first` on, up to the next part that the later side has too. */
static void add_removed(struct arena *arena, struct part_pairs *pairs, const struct parts *before,
                        const uint32_t *numbers, const struct part_pair *by_number, size_t first)
{
    for (size_t i = first; i < before->count && !by_number[numbers[i]].after; i++)
        *PUSH(arena, pairs) = by_number[numbers[i]];
}

struct part_pairs pair_parts(struct arena *arena, const struct parts *before, const struct parts *after,
                             bool by_text)
{
    struct interner keys = {0};
    const uint32_t *earlier = number_parts(arena, &keys, before, by_text),
                   *later = number_parts(arena, &keys, after, by_text);
    struct part_pair *by_number = NEW(arena, struct part_pair, keys.keys.count);
    for (size_t i = 0; i < before->count; i++)
        by_number[earlier[i]].before = &before->items[i];
    for (size_t i = 0; i < after->count; i++)
        by_number[later[i]].after = &after->items[i];

    struct part_pairs pairs = {0};
    add_removed(arena, &pairs, before, earlier, by_number, 0);
    for (size_t i = 0; i < after->count; i++) {
        const struct part_pair pair = *PUSH(arena, &pairs) = by_number[later[i]];
        if (pair.before)
            add_removed(arena, &pairs, before, earlier, by_number, (size_t)(pair.before - before->items) + 1);
    }
    return pairs;
}
