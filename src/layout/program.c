#include "src/layout/program.h"

#include <string.h>

double traces_weight(struct trace_range traces)
{
    double total = 0;
    for (size_t i = 0; i < traces.count; i++)
        total += (double)traces.items[i].weight;
    return total;
}

struct program program_of(struct arena *arena, const struct temporal_traces *traces, size_t held_out)
{
    const struct trace_range training = {traces->traces.items, traces->traces.count - held_out},
                             held = {training.items + training.count, held_out};
    uint32_t *sizes = NEW(arena, uint32_t, traces->functions.count);
    for (size_t i = 0; i < traces->functions.count; i++)
        sizes[i] = 1;
    return (struct program){.traces = traces,
                            .training = training,
                            .test = held_out ? held : training,
                            .held_out = held_out,
                            .sizes = sizes,
                            .page_size = FUNCTIONS_A_PAGE};
}

const char *program_model(struct arena *arena, const struct program *program)
{
    if (!program->has_sizes)
        return arena_printf(arena, "%d functions a page, whatever their size", FUNCTIONS_A_PAGE);
    return arena_printf(arena, "real sizes on pages of %u bytes; %zu of %zu traced names resolved",
                        program->page_size, program->resolved, program->traces->functions.count);
}

const char *symbol_of(const char *name)
{
    const char *separator = strchr(name, ';');
    return separator && separator[1] ? separator + 1 : name;
}
