/* The default method, `best`, in three steps:
 *   1. Annealing finds groups of functions that are called together: the pages of LLVM's model.
 *   2. The groups and their functions are put in a sequence that is good wherever real pages begin.
 *   3. If sizes are known, annealing fits that order to the real boundaries.
 * Without known sizes, step 2 uses estimates. No reported figure is based on those. */
#include "src/layout/search/anneal.h"
#include "src/layout/search/sequence.h"
#include "src/model/profile/counters.h"

enum { MEAN_FUNCTION_BYTES = 384 };
enum { FEW_REPEATS_DIVISOR = 10 }; /* repeated names are few if at most one function in so many is a repeat */
static const double overhead_counters = 0.4; /* the size of a function's entry and exit, in counters */

struct symbol {
    uint32_t function_count;
    double counter_count; /* of all its functions, traced or not, since a linker keeps them together */
    VEC(uint32_t) sized_functions; /* the functions that keep a size */
    size_t last_trace;             /* the last trace that called the symbol, from 1 */
};

/* Returns each function's symbol. Sets `repeats` to how many functions repeat an earlier one's symbol. */
static struct symbol **find_symbols(struct arena *arena, const struct training_set *training, size_t *repeats)
{
    struct interner names = {0};
    struct symbol *all = NEW(arena, struct symbol, training->count);
    struct symbol **symbols = NEW(arena, struct symbol *, training->count);
    for (size_t i = 0; i < training->count; i++) {
        symbols[i] = &all[intern(arena, &names, linker_symbol(training->functions[i].name))];
        symbols[i]->function_count++;
    }
    for (size_t i = 0; training->profile && i < training->profile->functions.count; i++) {
        const struct function *function = &training->profile->functions.items[i];
        const int64_t number = intern_find(&names, linker_symbol(function->name));
        if (number >= 0)
            all[number].counter_count += function->counters->count;
    }
    *repeats = training->count - names.keys.count;
    return symbols;
}

/* Estimates each function's bytes, never 0, from its counters. Only ratios to the mean count, as each kind of
 * instrumentation has its own density of counters. If all have one counter, or none, all get the mean. */
static const uint32_t *sizes_from_counters(struct arena *arena, struct symbol *const *symbols, size_t count)
{
    double *counters = NEW(arena, double, count), total = 0, known = 0;
    for (size_t i = 0; i < count; i++) {
        counters[i] = symbols[i]->counter_count / symbols[i]->function_count;
        total += counters[i];
        known += counters[i] > 0;
    }
    uint32_t *sizes = NEW(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        const double ratio =
            counters[i] > 0 ? (overhead_counters + counters[i]) / (overhead_counters + total / known) : 1;
        sizes[i] = 1 + (uint32_t)MIN(MEAN_FUNCTION_BYTES * ratio, INT32_MAX);
    }
    return sizes;
}

/* Copies the traces so that the first call of a symbol calls all of its functions that keep a size. */
static struct trace_range expand_calls(struct arena *arena, struct trace_range old, struct symbol **symbols)
{
    struct temporal_trace *traces = NEW(arena, struct temporal_trace, old.count);
    for (size_t t = 0; t < old.count; t++) {
        VEC(uint32_t) calls = {0};
        for (size_t i = 0; i < old.items[t].count; i++) {
            struct symbol *symbol = symbols[old.items[t].functions[i]];
            for (size_t k = 0; symbol->last_trace != t + 1 && k < symbol->sized_functions.count; k++)
                *PUSH(arena, &calls) = symbol->sized_functions.items[k];
            symbol->last_trace = t + 1;
        }
        traces[t] = (struct temporal_trace){old.items[t].weight, calls.items, calls.count};
    }
    return (struct trace_range){traces, old.count};
}

/* The training set with estimated sizes in bytes, on pages of the default size. A linker keeps all functions
 * of one symbol together, so the traces are changed to call them together. If such repeats are few, each
 * keeps its size. If they are many, the symbol's first function takes all the sizes, and the repeats get 0
 * and so go last, where they cost least in LLVM's model. */
static struct training_set with_estimated_sizes(struct arena *arena, const struct training_set *training)
{
    size_t repeats;
    struct symbol **symbols = find_symbols(arena, training, &repeats);
    struct training_set result = *training;
    result.sizes = sizes_from_counters(arena, symbols, training->count);
    result.page_size = DEFAULT_PAGE_BYTES;
    if (!repeats)
        return result;
    uint32_t *sizes = NEW(arena, uint32_t, training->count);
    for (uint32_t i = 0; i < training->count; i++) {
        struct symbol *symbol = symbols[i];
        if (!symbol->sized_functions.count || repeats <= training->count / FEW_REPEATS_DIVISOR)
            *PUSH(arena, &symbol->sized_functions) = i;
        uint32_t *size = &sizes[symbol->sized_functions.items[symbol->sized_functions.count - 1]];
        *size = (uint32_t)MIN((uint64_t)*size + result.sizes[i], UINT32_MAX);
    }
    result.sizes = sizes;
    result.traces = expand_calls(arena, training->traces, symbols);
    return result;
}

/* The training set with each size but 0 made 1, as in LLVM's model. Refills `order`, with sizes of 0 last. */
static struct training_set in_llvm_model(struct arena *arena, const struct training_set *training,
                                         uint32_t *order)
{
    struct training_set model = *training;
    uint32_t *sizes = NEW(arena, uint32_t, training->count);
    for (uint32_t i = 0; i < training->count; i++)
        if ((sizes[i] = training->sizes[i] > 0))
            *order++ = i;
    for (uint32_t i = 0; i < training->count; i++)
        if (!sizes[i])
            *order++ = i;
    model.sizes = sizes;
    model.page_size = FUNCTIONS_PER_PAGE;
    return model;
}

void arrange_by_search(struct arena *arena, const struct training_set *training,
                       const struct search_options *options, uint32_t *order)
{
    const bool has_sizes = training->has_sizes;
    const struct training_set in_bytes = has_sizes ? *training : with_estimated_sizes(arena, training);
    const struct training_set in_groups = in_llvm_model(arena, &in_bytes, order);
    anneal_order(&in_groups, options, 0, has_sizes ? 0.4 : 0.9, order);
    sequence_groups(&in_bytes, options->effort, order);
    if (has_sizes)
        anneal_order(training, options, 0.5, 1, order);
    report_search_progress(options, 1);
}
