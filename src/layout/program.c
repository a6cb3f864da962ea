#include "src/layout/program.h"

#include <string.h>

double traces_weight(struct trace_range traces)
{
    double total = 0;
    for (size_t i = 0; i < traces.count; i++)
        total += (double)traces.items[i].weight;
    return total;
}

static void take_traces(struct program *program, const struct temporal_traces *traces)
{
    const size_t held_out = program->held_out, kept = traces->traces.count - held_out;
    program->traces = traces;
    program->training = (struct trace_range){traces->traces.items, kept};
    program->test =
        held_out ? (struct trace_range){traces->traces.items + kept, held_out} : program->training;
}

struct program program_of(struct arena *arena, const struct temporal_traces *traces, size_t held_out)
{
    uint32_t *sizes = NEW(arena, uint32_t, traces->functions.count);
    for (size_t i = 0; i < traces->functions.count; i++)
        sizes[i] = 1;
    struct program program = {
        .profile_index = traces, .held_out = held_out, .sizes = sizes, .page_size = FUNCTIONS_A_PAGE};
    take_traces(&program, traces);
    return program;
}

struct program program_of_profile_file(struct arena *arena, const struct profile_file *profile_file,
                                       size_t held_out)
{
    struct program program = program_of(arena, profile_file->traces, held_out);
    if (profile_file->profiles.count && profile_is_instrumented(profile_file->profiles.items))
        program.profile = profile_file->profiles.items;
    return program;
}

void program_join_namesakes(struct arena *arena, struct program *program)
{
    const struct temporal_traces *profile_index = program->profile_index;
    struct temporal_traces *traces = NEW(arena, struct temporal_traces, 1);
    uint32_t *joined = NEW(arena, uint32_t, profile_index->functions.count);
    struct interner symbols = {0};
    for (size_t i = 0; i < profile_index->functions.count; i++) {
        joined[i] = intern(arena, &symbols, symbol_of(profile_index->functions.items[i].name));
        if (joined[i] == traces->functions.count)
            *PUSH(arena, &traces->functions) = profile_index->functions.items[i];
    }
    for (size_t t = 0; t < profile_index->traces.count; t++) {
        const struct temporal_trace *trace = &profile_index->traces.items[t];
        uint32_t *functions = NEW(arena, uint32_t, trace->count);
        for (size_t i = 0; i < trace->count; i++)
            functions[i] = joined[trace->functions[i]];
        *PUSH(arena, &traces->traces) = (struct temporal_trace){trace->weight, functions, trace->count};
    }
    traces->runs_seen = profile_index->runs_seen;
    program->joined = joined;
    take_traces(program, traces);
}

const char *program_model(struct arena *arena, const struct program *program)
{
    if (!program->has_sizes)
        return arena_printf(arena, "%d functions a page, whatever their size", FUNCTIONS_A_PAGE);
    return arena_printf(arena, "real sizes on pages of %u bytes; %zu of %zu traced names resolved",
                        program->page_size, program->resolved, program->profile_index->functions.count);
}

const char *symbol_of(const char *name)
{
    const char *separator = strchr(name, ';');
    return separator && separator[1] ? separator + 1 : name;
}
