#include "src/analysis/profile/sample_summary.h"

#include <math.h>
#include <string.h>

#include "src/analysis/profile/summary.h"
#include "src/model/profile/frame.h"
#include "src/model/profile/sample_body.h"

struct line_counts {
    struct arena arena;
    VEC(uint64_t) counts;
    uint64_t unknown; /* how many of the counts are COUNT_UNKNOWN */
    bool has_inlining;
};

/* Collects the count of every line, inlined lines too unless copies, and sets the function's `hottest`. */
static void collect_line_counts(struct line_counts *line_counts, struct function *function,
                                const struct sample_body *body)
{
    for (size_t i = 0; i < body->lines.count; i++) {
        const struct sample_line *line = &body->lines.items[i];
        if (line->kind == LINE_SAMPLES) {
            *PUSH(&line_counts->arena, &line_counts->counts) = line->count;
            line_counts->unknown += line->count == COUNT_UNKNOWN;
            function->hottest = MAX(function->hottest, line->count);
        } else if (line->kind == LINE_INLINED && !line->inlined->is_copy) {
            line_counts->has_inlining = true;
            collect_line_counts(line_counts, function, line->inlined);
        }
    }
}

/* Corrects the summary for unknown counts, which LLVM adds like any others, modulo 2^64. Each takes 1 off the
 * total, and together they reach every cutoff that asks for anything. */
static void wrap_total_as_llvm_does(struct profile *profile, uint64_t known_total, uint64_t unknown)
{
    struct profile_summary *summary = &profile->summary;
    summary->total_count = known_total - unknown;
    for (size_t i = 0; i < summary->cutoffs.count; i++) {
        struct cutoff *cutoff = &summary->cutoffs.items[i];
        if ((double)summary->total_count * cutoff->millionths < 1e6)
            cutoff->min_count = cutoff->counts = 0;
    }
    summary_set_thresholds(summary, profile->kind);
}

/* Adds a frame `name` below `parent` with the samples of the body, and frames for its inlined callees. */
static void add_body_stacks(struct frame_builder *builder, struct frame *parent, const char *name,
                            const struct sample_body *body)
{
    struct frame *frame = frame_find_or_add_child(builder, parent, name, strlen(name));
    uint64_t self = 0;
    for (size_t i = 0; i < body->lines.count; i++) {
        const struct sample_line *line = &body->lines.items[i];
        if (line->kind != LINE_INLINED)
            self = saturated_sum(self, line_samples(line, false));
        else if (!line->inlined->is_copy)
            add_body_stacks(builder, frame, line->callee, line->inlined);
    }
    frame_add_stack(frame, self);
}

static void add_function_stacks(struct frame_builder *builder, const struct function *function)
{
    const struct sample_body *body = function->body;
    if (!body->contexts.count)
        add_body_stacks(builder, frame_root(builder), function->name, body);
    for (size_t i = 0; i < body->contexts.count; i++) {
        const struct call_context *context = &body->contexts.items[i];
        struct frame *frame = frame_root(builder);
        for (size_t depth = 0; depth < context->callers.count; depth++) {
            const char *caller = context->callers.items[depth].name;
            frame = frame_find_or_add_child(builder, frame, caller, strlen(caller));
        }
        add_body_stacks(builder, frame, function->name, context->body);
    }
}

void sample_summarise(struct arena *arena, struct profile *profile)
{
    struct profile_summary *summary = &profile->summary;
    struct line_counts line_counts = {0};
    uint64_t total = 0;
    summary->functions = profile->functions.count;
    for (size_t i = 0; i < profile->functions.count; i++) {
        struct function *function = &profile->functions.items[i];
        collect_line_counts(&line_counts, function, function->body);
        function->count = body_samples(function->body, false);
        function->has_count = true;
        total = saturated_sum(total, function->count);
        summary->max_function_count = MAX(summary->max_function_count, function->entries);
    }
    profile_summarise(arena, profile, line_counts.counts.items, line_counts.counts.count);
    arena_release(&line_counts.arena);
    if (line_counts.unknown)
        wrap_total_as_llvm_does(profile, total, line_counts.unknown);

    struct frame_builder builder = {.arena = arena};
    for (size_t i = 0; i < profile->functions.count; i++) {
        struct function *function = &profile->functions.items[i];
        function->share = total ? (double)function->count / (double)total : NAN;
        if (function->count && (line_counts.has_inlining || profile->kind == PROFILE_CS_SAMPLE))
            add_function_stacks(&builder, function);
    }
    profile->stacks = builder.root;
}
