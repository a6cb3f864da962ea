#include "src/analysis/profile/difference.h"

#include <math.h>
#include <string.h>

#include "src/base/intern.h"
#include "src/base/text.h"

const char *const fate_names[FATE_COUNT] = {"added", "removed", "hash changed", NULL};

enum fate pair_fate(const struct function_pair *pair, bool have_hashes)
{
    if (!pair->before || !pair->after)
        return pair->after ? FATE_ADDED : FATE_REMOVED;
    return have_hashes && pair->before->hash != pair->after->hash ? FATE_REWRITTEN : FATE_KEPT;
}

int32_t pair_heating(const struct function_pair *pair)
{
    return pair->before && pair->after ? (pair->after->heat == HEAT_HOT) - (pair->before->heat == HEAT_HOT)
                                       : 0;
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

bool profiles_count_alike(const struct profile *a, const struct profile *b)
{
    return text_equal(a->name, b->name) && a->is_stated == b->is_stated;
}

enum closeness { SAME_RECORD, SAME_NAME, SAME_SYMBOL, CLOSENESS_COUNT };

/* LLVM's instrumentation calls a local function `file;name`, or from clang 14 `file.c:name`. In the names of
 * other profiles, what follows a file and a colon is a line number. */
static const char *without_file(const struct profile *profile, const char *name)
{
    const char *semicolon = strchr(name, ';'), *colon = strchr(name, ':');
    if (!profile_is_instrumented(profile))
        return name;
    if (semicolon)
        return semicolon + 1;
    return colon && colon[1] != ':' && memchr(name, '.', (size_t)(colon - name)) ? colon + 1 : name;
}

static uint32_t key_of(struct arena *arena, struct interner *keys, const struct profile *profile,
                       const struct function *function, enum closeness closeness)
{
    const uint64_t name = intern(
        arena, keys, closeness == SAME_SYMBOL ? without_file(profile, function->name) : function->name);
    const uint64_t key[] = {UINT64_MAX, name, function->hash};
    return closeness == SAME_RECORD ? intern_bytes(arena, keys, key, sizeof key) : (uint32_t)name;
}

struct claim {
    size_t index, earlier, later; /* the first earlier function with a key, and how many each side has */
};

/* Without their files, only functions that have no namesake are paired. */
static void pair_some(struct function_pairs *pairs, const struct profile *before, const struct profile *after,
                      bool *is_taken, enum closeness closeness)
{
    struct arena scratch = {0};
    struct interner keys = {0};
    struct claim *claims = NEW(&scratch, struct claim, 2 * (before->functions.count + pairs->count));
    uint32_t *later_keys = NEW(&scratch, uint32_t, pairs->count);
    for (size_t i = before->functions.count; i-- > 0;) {
        struct claim *claim =
            is_taken[i] ? NULL
                        : &claims[key_of(&scratch, &keys, before, &before->functions.items[i], closeness)];
        if (claim)
            *claim = (struct claim){i, claim->earlier + 1, 0};
    }
    for (size_t i = 0; i < pairs->count; i++)
        if (!pairs->items[i].before)
            claims[later_keys[i] = key_of(&scratch, &keys, after, pairs->items[i].after, closeness)].later++;
    for (size_t i = 0; i < pairs->count; i++) {
        const struct claim *claim = &claims[later_keys[i]];
        if (pairs->items[i].before || !claim->earlier || is_taken[claim->index] ||
            (closeness == SAME_SYMBOL && claim->earlier + claim->later > 2))
            continue;
        pairs->items[i].before = &before->functions.items[claim->index];
        is_taken[claim->index] = true;
    }
    arena_release(&scratch);
}

struct weighed_pair {
    double weight, inclusive_weight;
    struct function_pair pair;
};

static int compare_weights(const void *a, const void *b)
{
    const struct weighed_pair *left = a, *right = b;
    if (left->weight != right->weight)
        return COMPARE(right->weight, left->weight);
    if (left->inclusive_weight != right->inclusive_weight)
        return COMPARE(right->inclusive_weight, left->inclusive_weight);
    const int order = COMPARE(function_count(right->pair.after), function_count(left->pair.after));
    return order ? order
           : left->pair.after != right->pair.after
               ? COMPARE((uintptr_t)left->pair.after, (uintptr_t)right->pair.after)
               : COMPARE(left->pair.before, right->pair.before);
}

/* How far a count moved, as a part of the larger total. With no `earlier` profile, it moved from 0. */
static double count_weight(const struct profile *earlier, uint64_t before, const struct profile *later,
                           uint64_t after)
{
    earlier = earlier ? earlier : later;
    const double total = fmax(profile_value(earlier, earlier->summary.total_count),
                              profile_value(later, later->summary.total_count));
    return fabs(profile_value(later, after) - profile_value(earlier, before)) * (total > 0 ? 1 / total : 1);
}

static void sort_pairs(struct function_pairs *pairs, const struct profile *earlier,
                       const struct profile *later)
{
    const bool compares_counts = !earlier || profiles_count_alike(earlier, later);
    struct arena scratch = {0};
    struct weighed_pair *all = NEW(&scratch, struct weighed_pair, pairs->count);
    for (size_t i = 0; i < pairs->count; i++) {
        const struct function *before = pairs->items[i].before, *after = pairs->items[i].after;
        all[i] =
            (struct weighed_pair){fabs(function_share(after) - function_share(before)), 0, pairs->items[i]};
        if (!compares_counts)
            continue;
        all[i].weight += count_weight(earlier, function_count(before), later, function_count(after));
        all[i].inclusive_weight =
            count_weight(earlier, function_inclusive(before), later, function_inclusive(after));
    }
    sort_items(all, pairs->count, sizeof *all, compare_weights);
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
    for (enum closeness closeness = 0; before && closeness < CLOSENESS_COUNT; closeness++)
        pair_some(&pairs, before, after, is_taken, closeness);
    for (size_t i = 0; i < earlier; i++)
        if (!is_taken[i])
            pairs.items[pairs.count++].before = &before->functions.items[i];
    pairs.capacity = pairs.count;
    sort_pairs(&pairs, before, after);
    return pairs;
}

/* For each part, a number that only the same part of the other side has: that of its names, its parent's
 * number, and how many such came before. */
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

/* The earlier parts from `first` on, as long as the later side lacks them. */
static void add_lost(struct arena *arena, struct part_pairs *pairs, const struct parts *before,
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
    add_lost(arena, &pairs, before, earlier, by_number, 0);
    for (size_t i = 0; i < after->count; i++) {
        const struct part_pair pair = *PUSH(arena, &pairs) = by_number[later[i]];
        if (pair.before)
            add_lost(arena, &pairs, before, earlier, by_number, (size_t)(pair.before - before->items) + 1);
    }
    return pairs;
}
