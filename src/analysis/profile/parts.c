#include "src/analysis/profile/parts.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "src/analysis/profile/cost_parts.h"
#include "src/analysis/profile/line_parts.h"
#include "src/analysis/profile/summary.h"
#include "src/base/text.h"
#include "src/model/profile/counters.h"
#include "src/model/profile/frame.h"
#include "src/model/profile/instructions.h"

/* A part with its share of `whole`, or with no share if `whole` is 0. */
static struct part counted_part(const char *label, uint64_t count, uint64_t whole)
{
    const double share = whole ? (double)count / (double)whole : NAN;
    return (struct part){.label = label, .count = count, .share = share, .has_count = true};
}

enum relation { CALLERS, CALLEES };

struct call_count {
    const char *name;
    uint64_t count;
    const struct frame *last_call; /* the last call that was counted */
};

struct call_counts VEC_OF(struct call_count);

static int compare_call_counts(const void *a, const void *b)
{
    const struct call_count *left = a, *right = b;
    if (!left->name || !right->name)
        return COMPARE(!left->name, !right->name);
    return left->count != right->count ? COMPARE(right->count, left->count) : strcmp(left->name, right->name);
}

/* The counts of each caller or callee of the function `name`, the largest first. Unused entries have no name,
 * and come last. Under recursion, a stack counts once for each caller or callee. */
static struct call_counts count_calls(struct arena *arena, const struct frame *root, const char *name,
                                      enum relation relation)
{
    struct call_counts counts = {0};
    VEC(const struct frame *) path = {0};
    for (const struct frame *call = root; call; call = frame_next(call)) {
        path.count = call->depth;
        *PUSH(arena, &path) = call;
        const struct frame *own = relation == CALLERS ? call : call->parent;
        const struct frame *other = relation == CALLERS ? call->parent : call;
        if (call->depth < 2 || !text_equal(own->name, name))
            continue;
        while (counts.count <= other->name_number)
            PUSH(arena, &counts);
        struct call_count *found = &counts.items[other->name_number];
        const struct frame *last = found->last_call;
        if (!last || last->depth >= call->depth || path.items[last->depth] != last)
            *found = (struct call_count){other->name, saturated_sum(found->count, call->total), call};
    }
    sort_items(counts.items, counts.count, sizeof *counts.items, compare_call_counts);
    return counts;
}

static struct parts list_callers_and_callees(struct arena *arena, const struct profile *profile,
                                             const struct function *function)
{
    static const char *const headings[] = {"Callers", "Callees"}, *const labels[] = {"caller", "callee"};
    struct arena scratch = {0};
    struct parts parts = {0};
    *PUSH(arena, &parts) = counted_part("Self", function->count, function->inclusive);
    for (enum relation relation = CALLERS; relation <= CALLEES; relation++) {
        const struct call_counts counts = count_calls(&scratch, profile->stacks, function->name, relation);
        if (counts.count)
            *PUSH(arena, &parts) = (struct part){.label = headings[relation], .share = NAN};
        for (size_t i = 0; i < counts.count && counts.items[i].name; i++) {
            struct part part = counted_part(labels[relation], counts.items[i].count, function->inclusive);
            part.function = counts.items[i].name;
            part.depth = 1;
            *PUSH(arena, &parts) = part;
        }
    }
    arena_release(&scratch);
    return parts;
}

static const struct value_label {
    const char *site, *value; /* what a value site (see counters.h) and its values are called */
} value_labels[VALUE_KIND_COUNT] = {
    [VALUE_CALL] = {"indirect call", "calls"},
    [VALUE_MEMORY_SIZE] = {"memory operation", "size"},
    [VALUE_VTABLE] = {"vtable load", "loads"},
};

static void add_counters(struct arena *arena, struct parts *parts, const struct profile *profile,
                         const struct function *function)
{
    for (uint32_t i = 0; i < function->counters->count; i++) {
        const uint64_t count = function->counters->counts[i];
        const bool is_hot = classify_heat(&profile->summary, count) == HEAT_HOT;
        struct part part = counted_part(arena_printf(arena, "counter %" PRIu32, i), count, function->count);
        if (i == 0 && function->has_entries)
            part.text = is_hot ? "entry, hot" : "entry";
        else if (is_hot)
            part.text = "hot";
        *PUSH(arena, parts) = part;
    }
}

static int compare_commonest_first(const void *a, const void *b)
{
    const struct site_value *left = a, *right = b;
    return left->count != right->count ? COMPARE(right->count, left->count)
                                       : COMPARE(left->value, right->value);
}

/* Whether a size stands for a range: from 9 to 513, LLVM pools the sizes between two powers of two. */
static bool is_size_range(uint64_t size)
{
    return size >= 9 && size <= 513 && __builtin_popcountll(size - 1) == 1;
}

static struct part value_part(struct arena *arena, enum value_kind kind, const struct site_value *value,
                              uint64_t site_total)
{
    struct part part = counted_part(value_labels[kind].value, value->count, site_total);
    part.depth = 1;
    part.function = value->name;
    if (kind == VALUE_MEMORY_SIZE)
        part.label = arena_printf(arena, "%s %" PRIu64 "%s", part.label, value->value,
                                  is_size_range(value->value) ? "+" : "");
    else if (!value->name)
        part.text = value->value ? arena_printf(arena, "[unknown %016" PRIx64 "]", value->value)
                                 : "[not instrumented]";
    return part;
}

/* Adds a row for a value site, and below it a row for each value, the commonest first. */
static void add_site(struct arena *arena, struct parts *parts, enum value_kind kind, size_t index,
                     const struct value_site *site)
{
    struct site_value *values = NEW(arena, struct site_value, site->count);
    uint64_t total = 0;
    for (size_t i = 0; i < site->count; i++) {
        values[i] = site->values[i];
        total = saturated_sum(total, values[i].count);
    }
    sort_items(values, site->count, sizeof *values, compare_commonest_first);
    *PUSH(arena, parts) =
        counted_part(arena_printf(arena, "%s %zu", value_labels[kind].site, index), total, 0);
    for (size_t i = 0; i < site->count; i++)
        *PUSH(arena, parts) = value_part(arena, kind, &values[i], total);
}

static struct part mcdc_coverage_part(struct arena *arena, const struct counters *counters)
{
    size_t seen = 0;
    for (size_t i = 0; i < counters->bitmap_size; i++)
        seen += (size_t)__builtin_popcount(counters->bitmap[i]);
    return (struct part){.label = "bitmap",
                         .text = arena_printf(arena, "MC/DC test vectors executed: %zu", seen),
                         .share = NAN};
}

static struct parts list_counters_and_sites(struct arena *arena, const struct profile *profile,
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
        const struct value_sites sites = counters_sites(counters, kind);
        for (size_t i = 0; i < sites.count; i++)
            if (sites.items[i].count)
                add_site(arena, &parts, kind, i, &sites.items[i]);
    }
    if (counters->bitmap_size)
        *PUSH(arena, &parts) = mcdc_coverage_part(arena, counters);
    return parts;
}

/* Skips the instruction's bytes, which objdump prints first, in hexadecimal, ending in a space and a tab. */
static const char *skip_encoding(const char *text)
{
    text = skip_blanks(text);
    const size_t length = strspn(text, HEX_DIGITS " ");
    return length > 2 && starts_with(text + length - 1, " \t") && text[length + 1] ? text + length + 1 : text;
}

/* A line of disassembly without its encoding and tabs, and with the operands in a column. */
static const char *format_instruction(struct arena *arena, const char *text)
{
    char *rest = trim(arena_copy(arena, skip_encoding(text)));
    for (char *tab = rest; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    const char *mnemonic = strsep(&rest, " ");
    return rest ? arena_printf(arena, "%-7s %s", mnemonic, trim(rest)) : mnemonic;
}

static struct parts list_instructions(struct arena *arena, const struct function *function)
{
    const struct instructions *code = function->instructions;
    struct parts parts = {0};
    for (size_t i = 0; i < code->count; i++)
        *PUSH(arena, &parts) = (struct part){
            .label = arena_printf(arena, "0x%" PRIx64, code->items[i].address),
            .text = format_instruction(arena, code->items[i].text),
            .count = count_from_percentage(function->count, code->percentages[i]),
            .share = (double)code->percentages[i] / 100,
            .has_count = function->has_count,
        };
    return parts;
}

struct parts list_parts(struct arena *arena, const struct profile *profile, const struct function *function)
{
    if (profile->has_stated_summary)
        return (struct parts){0};
    if (profile_is_instrumented(profile))
        return list_counters_and_sites(arena, profile, function);
    if (profile->kind == PROFILE_STACKS)
        return list_callers_and_callees(arena, profile, function);
    if (profile->kind == PROFILE_INSTRUCTIONS)
        return list_instructions(arena, function);
    if (profile->kind == PROFILE_LINES)
        return list_cost_parts(arena, profile, function);
    return list_line_parts(arena, profile, function);
}
