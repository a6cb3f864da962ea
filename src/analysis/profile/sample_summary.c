#include "src/analysis/profile/sample_summary.h"

#include <math.h>
#include <string.h>

#include "src/analysis/profile/summary.h"
#include "src/model/profile/frame.h"
#include "src/model/profile/sample_body.h"

struct census {
    struct arena arena;
    VEC(uint64_t) counts;
    uint64_t unknown; /* how many of them are */
    bool has_inlining;
};

static void count_lines(struct census *census, struct function *function, const struct body *body)
{
    for (size_t i = 0; i < body->lines.count; i++) {
        const struct line *line = &body->lines.items[i];
        if (line->kind == LINE_SAMPLES) {
            *PUSH(&census->arena, &census->counts) = line->count;
            census->unknown += line->count == COUNT_UNKNOWN;
            function->hottest = MAX(function->hottest, line->count);
        } else if (line->kind == LINE_INLINED && !line->inlined->is_copy) {
            census->has_inlining = true;
            count_lines(census, function, line->inlined);
        }
    }
}

/* LLVM adds unknown counts like any others, modulo 2^64. Each takes 1 off the total, and together they
 * reach every cutoff that asks for anything. */
static void wrap_as_llvm_does(struct profile *profile, uint64_t known_total, uint64_t unknown)
{
    struct profile_summary *summary = &profile->summary;
    summary->total_count = known_total - unknown;
    for (size_t i = 0; i < summary->cutoffs.count; i++) {
        struct cutoff *cutoff = &summary->cutoffs.items[i];
        if ((double)summary->total_count * cutoff->millionths < 1e6)
            cutoff->min_count = cutoff->counts = 0;
    }
    summary_derive(summary, profile->kind);
}

static struct frame *enter(struct frame_builder *builder, struct frame *parent, const char *name)
{
    return frame_enter(builder, parent, name, strlen(name));
}

static void stack_body(struct frame_builder *builder, struct frame *parent, const char *name,
                       const struct body *body)
{
    struct frame *frame = enter(builder, parent, name);
    uint64_t self = 0;
    for (size_t i = 0; i < body->lines.count; i++) {
        const struct line *line = &body->lines.items[i];
        if (line->kind != LINE_INLINED)
            self = saturated_sum(self, line_samples(line, false));
        else if (!line->inlined->is_copy)
            stack_body(builder, frame, line->callee, line->inlined);
    }
    frame_count(frame, self);
}

static void stack_function(struct frame_builder *builder, const struct function *function)
{
    const struct body *body = function->body;
    if (!body->contexts.count)
        stack_body(builder, frame_root(builder), function->name, body);
    for (size_t i = 0; i < body->contexts.count; i++) {
        const struct context *context = &body->contexts.items[i];
        struct frame *frame = frame_root(builder);
        for (size_t depth = 0; depth < context->callers.count; depth++)
            frame = enter(builder, frame, context->callers.items[depth].name);
        stack_body(builder, frame, function->name, context->body);
    }
}

void sample_summarise(struct arena *arena, struct profile *profile)
{
    struct profile_summary *summary = &profile->summary;
    struct census census = {0};
    uint64_t total = 0;
    summary->functions = profile->functions.count;
    for (size_t i = 0; i < profile->functions.count; i++) {
        struct function *function = &profile->functions.items[i];
        count_lines(&census, function, function->body);
        function->count = body_samples(function->body, false);
        function->has_count = true;
        total = saturated_sum(total, function->count);
        summary->max_function_count = MAX(summary->max_function_count, function->entries);
    }
    profile_summarise(arena, profile, census.counts.items, census.counts.count);
    arena_release(&census.arena);
    if (census.unknown)
        wrap_as_llvm_does(profile, total, census.unknown);

    struct frame_builder builder = {.arena = arena};
    for (size_t i = 0; i < profile->functions.count; i++) {
        struct function *function = &profile->functions.items[i];
        function->share = total ? (double)function->count / (double)total : NAN;
        if (function->count && (census.has_inlining || profile->kind == PROFILE_CS_SAMPLE))
            stack_function(&builder, function);
    }
    profile->stacks = builder.root;
}
