#include "src/layout/scores.h"

const struct method *const default_methods[METHOD_COUNT] = {
    &methods[METHOD_LLVM], &methods[METHOD_FIRST_SEEN], &methods[METHOD_BEST]};

void layout_scores_add(struct arena *arena, struct layout_scores *all, const struct layout *layout)
{
    struct score *score = NEW(arena, struct score, 1);
    const char letter = (char)('A' + all->scores.count % ('Z' - 'A' + 1));
    *score = (struct score){all, *layout, count_faults(layout, &all->program), {letter}};
    *PUSH(arena, &all->scores) = score;
}

struct layout_scores *score_layouts(struct arena *arena, const struct layout_set *set)
{
    struct layout_scores *all = NEW(arena, struct layout_scores, 1);
    *all = (struct layout_scores){.program = set->program, .lower_bound = lower_bound_faults(&set->program)};
    for (size_t i = 0; i < set->layouts.count; i++)
        layout_scores_add(arena, all, &set->layouts.items[i]);
    return all;
}

struct score lower_bound_score(const struct layout_scores *all)
{
    return (struct score){all, {.name = "lower bound"}, all->lower_bound, ""};
}
