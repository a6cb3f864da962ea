#include "src/analysis/profile/cost_parts.h"

#include <inttypes.h>
#include <math.h>

#include "src/base/text.h"
#include "src/model/profile/line_costs.h"

struct lister {
    struct arena *arena, scratch;
    const struct profile *profile;
    uint32_t function;
    struct parts parts;
};

static struct part *add_part(struct lister *lister, const char *label, uint32_t depth, uint64_t count)
{
    const uint64_t whole = lister->profile->functions.items[lister->function].inclusive;
    struct part *part = PUSH(lister->arena, &lister->parts);
    *part = (struct part){.label = label,
                          .count = count,
                          .share = whole && count <= whole ? (double)count / (double)whole : NAN,
                          .has_count = true,
                          .depth = depth};
    return part;
}

struct call_sum {
    const char *name; /* NULL for a function that is neither caller nor callee */
    uint64_t cost, calls;
    bool is_recursive;
};

static int compare_costliest_first(const void *a, const void *b)
{
    const struct call_sum *left = a, *right = b;
    if (!left->name || !right->name)
        return COMPARE(!left->name, !right->name);
    return left->cost != right->cost ? COMPARE(right->cost, left->cost) : strcmp(left->name, right->name);
}

/* A sum for each function, the costliest first. A call of itself has no cost: the other rows hold that. */
static const struct call_sum *sum_calls(struct lister *lister, bool of_callers)
{
    const struct profile *profile = lister->profile;
    struct call_sum *sums = NEW(&lister->scratch, struct call_sum, profile->functions.count + 1);
    for (size_t i = 0; i < profile->line_costs->calls.count; i++) {
        const struct call_cost *call = &profile->line_costs->calls.items[i];
        const uint32_t other = of_callers ? call->caller : call->callee;
        if ((of_callers ? call->callee : call->caller) != lister->function)
            continue;
        const bool is_recursive = other == lister->function;
        const uint64_t cost = is_recursive ? 0 : cost_of_event(call->costs, profile->event);
        sums[other] =
            (struct call_sum){profile->functions.items[other].name, saturated_sum(sums[other].cost, cost),
                              saturated_sum(sums[other].calls, call->calls), is_recursive};
    }
    sort_items(sums, profile->functions.count, sizeof *sums, compare_costliest_first);
    return sums;
}

static void add_calls(struct lister *lister, bool of_callers)
{
    const struct call_sum *sum = sum_calls(lister, of_callers);
    if (sum->name)
        *PUSH(lister->arena, &lister->parts) =
            (struct part){.label = of_callers ? "Callers" : "Callees", .share = NAN};
    for (; sum->name; sum++) {
        struct part *part = add_part(lister, of_callers ? "caller" : "callee", 1, sum->cost);
        part->function = sum->name;
        part->has_count = !sum->is_recursive;
        if (sum->calls)
            part->text = arena_printf(lister->arena, "%" PRIu64 " call%s", sum->calls, plural(sum->calls));
    }
}

static int compare_lines(const void *a, const void *b)
{
    const struct line_cost *left = a, *right = b;
    return left->file != right->file ? strcmp(left->file, right->file) : COMPARE(left->line, right->line);
}

/* Rows are labelled without folders, so that they pair with those of a build in another folder. */
static void add_lines(struct lister *lister)
{
    const struct line_costs *costs = lister->profile->line_costs;
    VEC(struct line_cost) lines = {0};
    for (size_t i = 0; i < costs->lines.count; i++) {
        const struct line_cost *line = &costs->lines.items[i];
        if (line->function == lister->function && line->file && line->line &&
            cost_of_event(line->costs, lister->profile->event))
            *PUSH(&lister->scratch, &lines) = *line;
    }
    sort_items(lines.items, lines.count, sizeof *lines.items, compare_lines);
    if (lines.count)
        *PUSH(lister->arena, &lister->parts) = (struct part){.label = "Lines", .share = NAN};
    for (size_t i = 0, end = 0; i < lines.count; i = end) {
        const struct line_cost *line = &lines.items[i];
        const char *slash = strrchr(line->file, '/');
        uint64_t cost = 0;
        for (; end < lines.count && !compare_lines(line, &lines.items[end]); end++)
            cost += cost_of_event(lines.items[end].costs, lister->profile->event);
        add_part(lister,
                 arena_printf(lister->arena, "%s:%" PRIu32, slash ? slash + 1 : line->file, line->line), 1,
                 cost);
    }
}

struct parts list_cost_parts(struct arena *arena, const struct profile *profile,
                             const struct function *function)
{
    struct lister lister = {
        .arena = arena, .profile = profile, .function = (uint32_t)(function - profile->functions.items)};
    add_part(&lister, "Self", 0, function->count);
    if (profile->line_costs->is_in_cycle[lister.function])
        *PUSH(arena, &lister.parts) = (struct part){
            .label = "In a cycle:", .text = "costs with callees are upper bounds", .share = NAN};
    add_calls(&lister, true);
    add_calls(&lister, false);
    add_lines(&lister);
    arena_release(&lister.scratch);
    return lister.parts;
}
