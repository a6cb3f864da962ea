/* Who calls a function, and whom it calls. Under recursion, a stack counts once for each of them. */
#include <math.h>
#include <string.h>

#include "src/analysis/profile/parts.h"
#include "src/base/text.h"
#include "src/model/profile/frame.h"

enum relation { CALLERS, CALLEES };

struct neighbour_tally {
    const char *name;
    uint64_t count;
    const struct frame *last_call; /* that was counted */
};

struct neighbour_tallies VEC_OF(struct neighbour_tally);

static int compare_tallies(const void *a, const void *b)
{
    const struct neighbour_tally *left = a, *right = b;
    if (!left->name || !right->name)
        return COMPARE(!left->name, !right->name);
    return left->count != right->count ? COMPARE(right->count, left->count) : strcmp(left->name, right->name);
}

/* The largest first. Those without a name come last, and are no neighbours. */
static struct neighbour_tallies tally(struct arena *arena, const struct frame *root, const char *name,
                                      enum relation relation)
{
    struct neighbour_tallies tallies = {0};
    VEC(const struct frame *) path = {0};
    for (const struct frame *call = root; call; call = frame_next(call)) {
        path.count = call->depth;
        *PUSH(arena, &path) = call;
        const struct frame *own = relation == CALLERS ? call : call->parent;
        const struct frame *other = relation == CALLERS ? call->parent : call;
        if (call->depth < 2 || !text_equal(own->name, name))
            continue;
        while (tallies.count <= other->name_number)
            *PUSH(arena, &tallies) = (struct neighbour_tally){0};
        struct neighbour_tally *found = &tallies.items[other->name_number];
        const struct frame *last = found->last_call;
        if (!last || last->depth >= call->depth || path.items[last->depth] != last)
            *found = (struct neighbour_tally){other->name, saturated_sum(found->count, call->total), call};
    }
    sort_items(tallies.items, tallies.count, sizeof *tallies.items, compare_tallies);
    return tallies;
}

struct parts call_parts(struct arena *arena, const struct profile *profile, const struct function *function)
{
    static const char *const headings[] = {"Callers", "Callees"}, *const labels[] = {"caller", "callee"};
    struct arena scratch = {0};
    struct parts parts = {0};
    *PUSH(arena, &parts) = counted_part("Self", function->count, function->inclusive);
    for (enum relation relation = CALLERS; relation <= CALLEES; relation++) {
        const struct neighbour_tallies tallies = tally(&scratch, profile->stacks, function->name, relation);
        if (tallies.count)
            *PUSH(arena, &parts) = (struct part){.label = headings[relation], .share = NAN};
        for (size_t i = 0; i < tallies.count && tallies.items[i].name; i++) {
            struct part part = counted_part(labels[relation], tallies.items[i].count, function->inclusive);
            part.function = tallies.items[i].name;
            part.depth = 1;
            *PUSH(arena, &parts) = part;
        }
    }
    arena_release(&scratch);
    return parts;
}
