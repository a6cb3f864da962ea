/* The default method, in three steps:
 *   1. Annealing finds groups of functions that are called together: the pages of LLVM's model.
 *   2. The groups and their functions are put in a sequence that is good wherever real pages begin.
 *   3. If sizes are known, annealing fits that order to the real boundaries. */
#include "src/layout/search/anneal.h"
#include "src/layout/search/estimate_sizes.h"
#include "src/layout/search/same_name.h"
#include "src/layout/search/sequence.h"

/* The part of the whole work that one step does. */
struct step {
    const struct search_options *whole;
    double from, to;
};

static void report_step(void *context, double done)
{
    const struct step *step = context;
    report_search_progress(step->whole, step->from + done * (step->to - step->from));
}

static void anneal_step(const struct evidence *evidence, struct step step, uint32_t *order)
{
    anneal_order(evidence, &(struct search_options){step.whole->effort, report_step, &step}, order);
}

/* Functions without a size take no room here either, and are moved to the end of `order`. */
static struct evidence in_llvms_model(struct arena *arena, const struct evidence *evidence, uint32_t *order)
{
    struct evidence model = *evidence;
    uint32_t *sizes = NEW(arena, uint32_t, evidence->count);
    for (uint32_t i = 0; i < evidence->count; i++)
        if ((sizes[i] = evidence->sizes[i] > 0))
            *order++ = i;
    for (uint32_t i = 0; i < evidence->count; i++)
        if (!sizes[i])
            *order++ = i;
    model.sizes = sizes;
    model.page_size = FUNCTIONS_A_PAGE;
    return model;
}

/* What the evidence would probably be with sizes. */
static struct evidence estimated(struct arena *arena, const struct evidence *evidence)
{
    struct evidence in_bytes = *evidence;
    in_bytes.sizes = estimated_sizes(arena, evidence);
    in_bytes.page_size = USUAL_PAGE_SIZE;
    return with_namesakes_together(arena, &in_bytes);
}

void arrange_by_search(struct arena *arena, const struct evidence *evidence,
                       const struct search_options *search_options, uint32_t *order)
{
    const struct evidence in_bytes = evidence->has_sizes ? *evidence : estimated(arena, evidence),
                          in_groups = in_llvms_model(arena, &in_bytes, order);
    anneal_step(&in_groups, (struct step){search_options, 0, evidence->has_sizes ? 0.4 : 0.9}, order);
    sequence_groups(&in_bytes, search_options->effort, order);
    if (evidence->has_sizes)
        anneal_step(evidence, (struct step){search_options, 0.5, 1}, order);
    report_search_progress(search_options, 1);
}
