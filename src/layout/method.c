#include "src/layout/method.h"

const struct method methods[METHOD_COUNT] = {
    [METHOD_BEST] = {"best", arrange_by_search, .minds_sizes = true},
    [METHOD_LLVM] = {"llvm", arrange_by_bisection},
    [METHOD_FIRST_SEEN] = {"first-seen", NULL},
};

void report_search_progress(const struct search_options *search_options, double done)
{
    if (search_options->progress)
        search_options->progress(search_options->context, done);
}

/* The table is in order of first appearance and the training traces come first, so theirs is a prefix. */
static struct evidence evidence_of(const struct program *program)
{
    struct evidence evidence = {.traces = program->training,
                                .functions = program->traces->functions.items,
                                .profile = program->profile,
                                .sizes = program->sizes,
                                .page_size = program->page_size,
                                .has_sizes = program->has_sizes};
    for (size_t t = 0; t < evidence.traces.count; t++)
        for (size_t i = 0; i < evidence.traces.items[t].count; i++)
            evidence.count = MAX(evidence.count, evidence.traces.items[t].functions[i] + (size_t)1);
    return evidence;
}

struct layout layout_by(struct arena *arena, const struct method *method, const struct program *program,
                        const struct search_options *search_options)
{
    struct arena brief = {0};
    const bool is_blind = program->has_sizes && !method->minds_sizes;
    const struct program seen =
        is_blind ? program_of(&brief, program->profile_index, program->held_out) : *program;
    const struct evidence evidence = evidence_of(&seen);
    uint32_t *order = NEW(&brief, uint32_t, evidence.count);
    for (uint32_t i = 0; i < evidence.count; i++)
        order[i] = i;
    if (method->arrange)
        method->arrange(&brief, &evidence, search_options, order);

    struct layout layout = layout_open(arena, program, method->name);
    for (size_t i = 0; i < evidence.count; i++) {
        const uint32_t function = is_blind ? program->joined[order[i]] : order[i];
        if (!layout_has(&layout, function))
            layout_add(arena, &layout, program, function);
    }
    layout_close(arena, &layout, program);
    arena_release(&brief);
    return layout;
}
