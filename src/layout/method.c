#include "src/layout/method.h"

const struct method methods[METHOD_COUNT] = {
    [METHOD_BEST] = {"best", arrange_by_search, .uses_sizes = true},
    [METHOD_LLVM] = {"llvm", arrange_by_bisection},
    [METHOD_FIRST_SEEN] = {"first-seen", NULL},
};

/* The training traces come first, so their functions are those with the lowest numbers. */
static struct training_set make_training_set(const struct program *program)
{
    struct training_set training = {.traces = program->training,
                                    .functions = program->traces->functions.items,
                                    .profile = program->profile,
                                    .sizes = program->sizes,
                                    .page_size = program->page_size,
                                    .has_sizes = program->has_sizes};
    for (size_t t = 0; t < training.traces.count; t++)
        for (size_t i = 0; i < training.traces.items[t].count; i++)
            training.count = MAX(training.count, training.traces.items[t].functions[i] + (size_t)1);
    return training;
}

struct layout layout_by_method(struct arena *arena, const struct method *method,
                               const struct program *program, const struct search_options *options)
{
    struct arena scratch = {0};
    const bool ignores_sizes = program->has_sizes && !method->uses_sizes;
    const struct program visible =
        ignores_sizes ? program_from_traces(&scratch, program->original_traces, program->held_out) : *program;
    const struct training_set training = make_training_set(&visible);
    uint32_t *order = NEW(&scratch, uint32_t, training.count);
    for (uint32_t i = 0; i < training.count; i++)
        order[i] = i;
    if (method->arrange)
        method->arrange(&scratch, &training, options, order);

    struct layout layout = layout_begin(arena, program, method->name);
    for (size_t i = 0; i < training.count; i++) {
        const uint32_t function = ignores_sizes ? program->merged_into[order[i]] : order[i];
        if (!layout_has(&layout, function))
            layout_add(arena, &layout, program, function);
    }
    layout_finish(arena, &layout, program);
    arena_release(&scratch);
    return layout;
}
