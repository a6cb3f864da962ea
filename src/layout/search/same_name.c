#include "src/layout/search/same_name.h"

enum { FEW_REPEATS = 10 }; /* are at most one function in so many */

typedef VEC(uint32_t) function_list;

struct symbol {
    function_list functions; /* those that keep a size */
    size_t last_trace;       /* that called it, from 1 */
};

/* `symbols` is by name, and `names` by function. */
static struct trace_range calling_all(struct arena *arena, struct trace_range old, struct symbol *symbols,
                                      const uint32_t *names)
{
    struct temporal_trace *traces = NEW(arena, struct temporal_trace, old.count);
    for (size_t t = 0; t < old.count; t++) {
        function_list calls = {0};
        for (size_t i = 0; i < old.items[t].count; i++) {
            struct symbol *symbol = &symbols[names[old.items[t].functions[i]]];
            for (size_t k = 0; symbol->last_trace != t + 1 && k < symbol->functions.count; k++)
                *PUSH(arena, &calls) = symbol->functions.items[k];
            symbol->last_trace = t + 1;
        }
        traces[t] = (struct temporal_trace){old.items[t].weight, calls.items, calls.count};
    }
    return (struct trace_range){traces, old.count};
}

/* Where the later namesakes stand matters only to LLVM's model, which counts them as functions. There, a few
 * cost least beside the first, and many cost least at the end. */
struct evidence with_namesakes_together(struct arena *arena, const struct evidence *evidence)
{
    struct interner distinct = {0};
    uint32_t *names = NEW(arena, uint32_t, evidence->count);
    for (size_t i = 0; i < evidence->count; i++)
        names[i] = intern(arena, &distinct, symbol_of(evidence->functions[i].name));
    const size_t repeats = evidence->count - distinct.keys.count;
    if (!repeats)
        return *evidence;

    struct symbol *symbols = NEW(arena, struct symbol, distinct.keys.count);
    uint32_t *sizes = NEW(arena, uint32_t, evidence->count);
    for (uint32_t i = 0; i < evidence->count; i++) {
        function_list *functions = &symbols[names[i]].functions;
        if (!functions->count || repeats <= evidence->count / FEW_REPEATS)
            *PUSH(arena, functions) = i;
        uint32_t *size = &sizes[functions->items[functions->count - 1]];
        *size = (uint32_t)MIN((uint64_t)*size + evidence->sizes[i], UINT32_MAX);
    }
    struct evidence together = *evidence;
    together.sizes = sizes;
    together.traces = calling_all(arena, evidence->traces, symbols, names);
    return together;
}
