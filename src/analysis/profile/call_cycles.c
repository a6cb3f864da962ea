#include "src/analysis/profile/call_cycles.h"

struct node {
    uint32_t next_call;   /* the index + 1 of the next call to follow; 0 for none */
    uint32_t visit, low;  /* Tarjan's numbers, from 1 */
    bool is_in_component; /* its component is complete */
};

/* Tarjan's algorithm, without recursion, since a file decides how deep the calls go. */
struct search {
    struct arena scratch;
    const struct call_cost *calls;
    struct node *nodes;
    uint32_t *call_after; /* by call: the index + 1 of the caller's next call */
    uint32_t *components, visits;
    VEC(uint32_t) path, pending;
};

static void enter(struct search *search, uint32_t function)
{
    search->nodes[function].visit = search->nodes[function].low = ++search->visits;
    *PUSH(&search->scratch, &search->path) = function;
    *PUSH(&search->scratch, &search->pending) = function;
}

static void leave(struct search *search, uint32_t function)
{
    const struct node *node = &search->nodes[function];
    search->path.count--;
    while (node->low == node->visit && !node->is_in_component) {
        const uint32_t member = search->pending.items[--search->pending.count];
        search->nodes[member].is_in_component = true;
        search->components[member] = function;
    }
}

static void search_from(struct search *search, uint32_t root)
{
    enter(search, root);
    while (search->path.count) {
        const uint32_t function = search->path.items[search->path.count - 1];
        struct node *node = &search->nodes[function];
        if (!node->next_call) {
            leave(search, function);
            continue;
        }
        const uint32_t callee = search->calls[node->next_call - 1].callee;
        if (!search->nodes[callee].visit) {
            enter(search, callee); /* the same call is looked at again afterwards */
            continue;
        }
        if (!search->nodes[callee].is_in_component)
            node->low = MIN(node->low, search->nodes[callee].low);
        node->next_call = search->call_after[node->next_call - 1];
    }
}

const uint32_t *find_call_cycles(struct arena *arena, const struct line_costs *costs, size_t function_count)
{
    struct search search = {.calls = costs->calls.items, .components = NEW(arena, uint32_t, function_count)};
    search.nodes = NEW(&search.scratch, struct node, function_count);
    search.call_after = NEW(&search.scratch, uint32_t, costs->calls.count);
    for (uint32_t i = 0; i < costs->calls.count; i++) {
        struct node *caller = &search.nodes[search.calls[i].caller];
        search.call_after[i] = caller->next_call;
        caller->next_call = i + 1;
    }
    for (uint32_t i = 0; i < function_count; i++)
        if (!search.nodes[i].visit)
            search_from(&search, i);
    arena_release(&search.scratch);
    return search.components;
}
