#include "src/layout/program.h"

#include <string.h>

double traces_weight(struct trace_range traces)
{
    double total = 0;
    for (size_t i = 0; i < traces.count; i++)
        total += (double)traces.items[i].weight;
    return total;
}

static void set_training_and_test_traces(struct program *program, const struct temporal_traces *traces)
{
    const size_t held_out = program->held_out, training_count = traces->traces.count - held_out;
    program->traces = traces;
    program->training = (struct trace_range){traces->traces.items, training_count};
    program->test =
        held_out ? (struct trace_range){traces->traces.items + training_count, held_out} : program->training;
}

struct program program_from_traces(struct arena *arena, const struct temporal_traces *traces, size_t held_out)
{
    uint32_t *sizes = NEW(arena, uint32_t, traces->functions.count);
    for (size_t i = 0; i < traces->functions.count; i++)
        sizes[i] = 1;
    struct program program = {
        .original_traces = traces, .held_out = held_out, .sizes = sizes, .page_size = FUNCTIONS_PER_PAGE};
    set_training_and_test_traces(&program, traces);
    return program;
}

struct program program_from_file(struct arena *arena, const struct profile_file *file, size_t held_out)
{
    struct program program = program_from_traces(arena, file->traces, held_out);
    if (file->profiles.count && profile_is_instrumented(file->profiles.items))
        program.profile = file->profiles.items;
    return program;
}

void program_merge_by_symbol(struct arena *arena, struct program *program)
{
    const struct temporal_traces *original = program->original_traces;
    struct temporal_traces *traces = NEW(arena, struct temporal_traces, 1);
    uint32_t *merged_into = NEW(arena, uint32_t, original->functions.count);
    struct interner symbols = {0};
    for (size_t i = 0; i < original->functions.count; i++) {
        merged_into[i] = intern(arena, &symbols, linker_symbol(original->functions.items[i].name));
        if (merged_into[i] == traces->functions.count)
            *PUSH(arena, &traces->functions) = original->functions.items[i];
    }
    for (size_t t = 0; t < original->traces.count; t++) {
        const struct temporal_trace *trace = &original->traces.items[t];
        uint32_t *functions = NEW(arena, uint32_t, trace->count);
        for (size_t i = 0; i < trace->count; i++)
            functions[i] = merged_into[trace->functions[i]];
        *PUSH(arena, &traces->traces) = (struct temporal_trace){trace->weight, functions, trace->count};
    }
    traces->runs_seen = original->runs_seen;
    program->merged_into = merged_into;
    set_training_and_test_traces(program, traces);
}

const char *describe_page_model(struct arena *arena, const struct program *program)
{
    if (!program->has_sizes)
        return arena_printf(arena, "%d functions a page, whatever their size", FUNCTIONS_PER_PAGE);
    return arena_printf(arena, "real sizes on pages of %u bytes; %zu of %zu traced names resolved",
                        program->page_size, program->resolved, program->original_traces->functions.count);
}

const char *linker_symbol(const char *name)
{
    const char *separator = strchr(name, ';');
    return separator && separator[1] ? separator + 1 : name;
}
