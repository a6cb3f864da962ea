#include "src/layout/scores.h"

enum { LETTERS = 26 };

const struct method *const default_methods[METHOD_COUNT] = {
    &methods[METHOD_LLVM], &methods[METHOD_FIRST_SEEN], &methods[METHOD_BEST]};

void layout_scores_add(struct arena *arena, struct layout_scores *board, const struct layout *layout)
{
    struct score *score = NEW(arena, struct score, 1);
    *score = (struct score){
        board, *layout, faults_of(layout, &board->program), {(char)('A' + board->scores.count % LETTERS)}};
    *PUSH(arena, &board->scores) = score;
}

struct layout_scores *layout_scores_of(struct arena *arena, const struct layout_set *layout_set)
{
    struct layout_scores *board = NEW(arena, struct layout_scores, 1);
    *board =
        (struct layout_scores){.program = layout_set->program, .least = least_faults(&layout_set->program)};
    for (size_t i = 0; i < layout_set->layouts.count; i++)
        layout_scores_add(arena, board, &layout_set->layouts.items[i]);
    return board;
}

struct score least_score(const struct layout_scores *board)
{
    return (struct score){board, {.name = "lower bound"}, board->least, ""};
}
