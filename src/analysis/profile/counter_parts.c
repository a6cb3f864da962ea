#include <inttypes.h>
#include <math.h>

#include "src/analysis/profile/parts.h"
#include "src/analysis/profile/summary.h"
#include "src/model/profile/counters.h"

static const struct wording {
    const char *site, *value;
} wordings[VALUE_KIND_COUNT] = {
    [VALUE_CALL] = {"indirect call", "calls"},
    [VALUE_MEMORY_SIZE] = {"memory operation", "size"},
    [VALUE_VTABLE] = {"vtable load", "loads"},
};

static void add_counters(struct arena *arena, struct parts *parts, const struct profile *profile,
                         const struct function *function)
{
    for (uint32_t i = 0; i < function->counters->count; i++) {
        const uint64_t count = function->counters->counts[i];
        const bool is_hot = heat_of(&profile->summary, count) == HEAT_HOT;
        struct part part = counted_part(arena_printf(arena, "counter %" PRIu32, i), count, function->count);
        if (i == 0 && function->has_entries)
            part.text = is_hot ? "entry, hot" : "entry";
        else if (is_hot)
            part.text = "hot";
        *PUSH(arena, parts) = part;
    }
}

static int compare_values(const void *a, const void *b)
{
    const struct site_value *left = a, *right = b;
    return left->count != right->count ? COMPARE(right->count, left->count)
                                       : COMPARE(left->value, right->value);
}

/* From 9 to 513, LLVM counts the sizes between two powers of two under the least of them. */
static bool stands_for_range(uint64_t size)
{
    return size >= 9 && size <= 513 && __builtin_popcountll(size - 1) == 1;
}

static struct part value_part(struct arena *arena, enum value_kind kind, const struct site_value *value,
                              uint64_t site_total)
{
    struct part part = counted_part(wordings[kind].value, value->count, site_total);
    part.depth = 1;
    part.function = value->name;
    if (kind == VALUE_MEMORY_SIZE)
        part.label = arena_printf(arena, "%s %" PRIu64 "%s", part.label, value->value,
                                  stands_for_range(value->value) ? "+" : "");
    else if (!value->name)
        part.text = value->value ? arena_printf(arena, "[unknown %016" PRIx64 "]", value->value)
                                 : "[not instrumented]";
    return part;
}

/* Its values follow it, commonest first, each with its share of the site. */
static void add_site(struct arena *arena, struct parts *parts, enum value_kind kind, size_t index,
                     const struct site *site)
{
    struct site_value *values = NEW(arena, struct site_value, site->count);
    uint64_t total = 0;
    for (size_t i = 0; i < site->count; i++) {
        values[i] = site->values[i];
        total = saturated_sum(total, values[i].count);
    }
    sort_items(values, site->count, sizeof *values, compare_values);
    *PUSH(arena, parts) = counted_part(arena_printf(arena, "%s %zu", wordings[kind].site, index), total, 0);
    for (size_t i = 0; i < site->count; i++)
        *PUSH(arena, parts) = value_part(arena, kind, &values[i], total);
}

static struct part bitmap_part(struct arena *arena, const struct counters *counters)
{
    size_t seen = 0;
    for (size_t i = 0; i < counters->bitmap_size; i++)
        seen += (size_t)__builtin_popcount(counters->bitmap[i]);
    return (struct part){.label = "bitmap",
                         .text = arena_printf(arena, "MC/DC test vectors executed: %zu", seen),
                         .share = NAN};
}

struct parts counter_parts(struct arena *arena, const struct profile *profile,
                           const struct function *function)
{
    const struct counters *counters = function->counters;
    struct parts parts = {0};
    if (counters->marker)
        *PUSH(arena, &parts) =
            (struct part){.label = counters->marker == MARKER_HOT ? "marked hot" : "marked warm",
                          .text = "by a sample profile, in place of counts",
                          .share = NAN};
    add_counters(arena, &parts, profile, function);
    for (enum value_kind kind = 0; kind < VALUE_KIND_COUNT; kind++) {
        const struct sites sites = sites_of(counters, kind);
        for (size_t i = 0; i < sites.count; i++)
            if (sites.items[i].count)
                add_site(arena, &parts, kind, i, &sites.items[i]);
    }
    if (counters->bitmap_size)
        *PUSH(arena, &parts) = bitmap_part(arena, counters);
    return parts;
}
