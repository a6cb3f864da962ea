#include "src/import/profiles/callgrind/functions.h"

#include "src/analysis/profile/call_cycles.h"
#include "src/analysis/profile/summary.h"
#include "src/base/text.h"

uint32_t functions_refer(struct arena *scratch, struct callgrind_functions *functions,
                         struct function_reference reference)
{
    while (functions->first_by_name.count <= reference.name)
        PUSH(scratch, &functions->first_by_name);
    uint32_t *found = &functions->first_by_name.items[reference.name];
    if (*found && functions->references.items[*found - 1].place != reference.place) {
        const uint32_t key[] = {reference.name, reference.place};
        const uint32_t other = intern_bytes(scratch, &functions->other_keys, key, sizeof key);
        found = other < functions->others.count ? &functions->others.items[other]
                                                : PUSH(scratch, &functions->others);
    }
    if (!*found) {
        *PUSH(scratch, &functions->references) = reference;
        *found = (uint32_t)functions->references.count;
        functions->name_bytes += (uint64_t)functions->names->keys.items[reference.name].size +
                                 functions->names->keys.items[reference.place].size;
    }
    functions->references.items[*found - 1].is_defined |= reference.is_defined;
    return *found - 1;
}

struct name_use {
    uint32_t definitions;
    uint32_t function; /* the index + 1 of the only function of this name, once it is added */
};

/* "file;name": with the file's own name, or with its whole path if `is_whole`. */
static const char *qualified_name(struct arena *arena, const struct callgrind_functions *functions,
                                  size_t reference, bool is_whole)
{
    const struct key *names = functions->names->keys.items;
    const char *name = names[functions->references.items[reference].name].text;
    const char *place = names[functions->references.items[reference].place].text;
    const char *slash = is_whole ? NULL : strrchr(place, '/');
    return *place ? arena_printf(arena, "%s;%s", slash ? slash + 1 : place, name) : name;
}

/* Gives whole paths to the functions whose names are still equal. */
static void separate_equal_names(struct arena *arena, struct arena *scratch,
                                 struct callgrind_functions *functions, const uint32_t *function_of)
{
    struct interner names = {0};
    uint32_t *uses = NEW(scratch, uint32_t, functions->count),
             *numbers = NEW(scratch, uint32_t, functions->count);
    for (size_t i = 0; i < functions->count; i++)
        uses[numbers[i] = intern(scratch, &names, functions->items[i].name)]++;
    for (size_t i = 0; i < functions->references.count; i++)
        if (uses[numbers[function_of[i]]] > 1)
            functions->items[function_of[i]].name = qualified_name(arena, functions, i, true);
}

/* Returns the function of each reference. A name that is defined in one place is one function, as some tools
 * do not say where a callee is. So is any name in a file without calls: cachegrind defines a function again
 * for each file that is inlined into it. */
static const uint32_t *add_functions(struct arena *arena, struct arena *scratch,
                                     struct callgrind_functions *functions)
{
    const struct function_reference *references = functions->references.items;
    const size_t count = functions->references.count;
    struct name_use *uses = NEW(scratch, struct name_use, functions->first_by_name.count);
    uint32_t *function_of = NEW(scratch, uint32_t, count);
    functions->items = NEW(scratch, struct function, count);
    for (size_t i = 0; i < count; i++)
        uses[references[i].name].definitions += references[i].is_defined;
    for (size_t i = 0; i < count; i++) {
        struct name_use *use = &uses[references[i].name];
        const bool is_shared = use->definitions > 1 && functions->costs->calls.count;
        if (is_shared || !use->function) {
            functions->items[functions->count] =
                (struct function){.name = is_shared ? qualified_name(arena, functions, i, false)
                                                    : functions->names->keys.items[references[i].name].text,
                                  .has_count = true};
            use->function = (uint32_t)++functions->count;
        }
        function_of[i] = use->function - 1;
    }
    if (functions->others.count)
        separate_equal_names(arena, scratch, functions, function_of);
    return function_of;
}

void functions_resolve(struct arena *arena, struct arena *scratch, struct callgrind_functions *functions)
{
    struct line_costs *costs = functions->costs;
    const uint32_t *function_of = add_functions(arena, scratch, functions);
    for (size_t i = 0; i < costs->lines.count; i++)
        costs->lines.items[i].function = function_of[costs->lines.items[i].function];
    for (size_t i = 0; i < costs->calls.count; i++) {
        struct call_cost *call = &costs->calls.items[i];
        call->caller = function_of[call->caller];
        call->callee = function_of[call->callee];
        struct function *callee = &functions->items[call->callee];
        callee->entries = saturated_sum(callee->entries, call->calls);
        callee->has_entries = callee->entries > 0;
    }
    bool *is_in_cycle = NEW(arena, bool, functions->count);
    functions->cycles = find_call_cycles(scratch, costs, functions->count);
    for (size_t i = 0; i < functions->count; i++)
        if (functions->cycles[i] != i)
            is_in_cycle[i] = is_in_cycle[functions->cycles[i]] = true;
    costs->is_in_cycle = is_in_cycle;
}

/* Sums of the costs of calls, by function. Calls of a function by itself are in none. */
struct call_sums {
    uint64_t incoming, outgoing;
    uint64_t
        cycle; /* if the function stands for a cycle: the cost of its members and of calls that leave it */
};

static const struct call_sums *sum_calls(struct arena *arena, const struct callgrind_functions *functions,
                                         const struct profile *profile)
{
    const uint32_t *cycles = functions->cycles;
    struct call_sums *sums = NEW(arena, struct call_sums, functions->count);
    for (size_t i = 0; i < functions->count; i++)
        sums[cycles[i]].cycle += profile->functions.items[i].count;
    for (size_t i = 0; i < functions->costs->calls.count; i++) {
        const struct call_cost *call = &functions->costs->calls.items[i];
        const uint64_t cost = call->callee == call->caller ? 0 : cost_of_event(call->costs, profile->event);
        sums[call->callee].incoming = saturated_sum(sums[call->callee].incoming, cost);
        sums[call->caller].outgoing = saturated_sum(sums[call->caller].outgoing, cost);
        if (cycles[call->callee] != cycles[call->caller])
            sums[cycles[call->caller]].cycle = saturated_sum(sums[cycles[call->caller]].cycle, cost);
    }
    return sums;
}

/* A function's inclusive cost is that of the calls to it, as in callgrind_annotate; without any, or where
 * sampled stacks may lack them, its own and that of its calls. Calls around a cycle count the same cost again
 * at each turn, so the cost of the whole cycle is a limit. */
static void add_inclusive_costs(const struct callgrind_functions *functions, struct profile *profile)
{
    struct arena scratch = {0};
    const struct call_sums *sums = sum_calls(&scratch, functions, profile);
    for (size_t i = 0; i < functions->count; i++) {
        struct function *function = &profile->functions.items[i];
        const uint64_t outgoing = sums[i].incoming && profile->is_exact ? 0 : sums[i].outgoing;
        function->inclusive = MAX(sums[i].incoming, saturated_sum(function->count, outgoing));
        if (functions->costs->is_in_cycle[i])
            function->inclusive =
                MIN(function->inclusive, MIN(sums[functions->cycles[i]].cycle, profile->summary.total_count));
    }
    arena_release(&scratch);
}

void functions_make_profile(struct arena *arena, const struct callgrind_functions *functions,
                            struct profile *profile)
{
    struct function *items = NEW(arena, struct function, functions->count);
    uint64_t least = UINT64_MAX;
    memcpy(items, functions->items, functions->count * sizeof *items);
    for (size_t i = 0; i < functions->costs->lines.count; i++) {
        const struct line_cost *line = &functions->costs->lines.items[i];
        const uint64_t cost = cost_of_event(line->costs, profile->event);
        items[line->function].count += cost;
        least = cost ? MIN(least, cost) : least;
    }
    profile->kind = PROFILE_LINES;
    profile->names_files = true;
    profile->line_costs = functions->costs;
    profile->functions.items = items;
    profile->functions.count = profile->functions.capacity = functions->count;
    profile->has_inclusive = functions->costs->calls.count > 0;
    profile->sample_size = profile->is_exact || least == UINT64_MAX ? 0 : (double)least;
    profile_summarise_functions(arena, profile);
    add_inclusive_costs(functions, profile);
}
