/* What each layout of a contest costs. */
#pragma once

#include "src/base/text.h"
#include "src/layout/faults.h"
#include "src/layout/layout_set.h"
#include "src/layout/method.h"
#include "ui/table/table.h"

/* The methods that are compared where no layout is given, the reference first. */
extern const struct method *const rivals[METHOD_COUNT];

struct score {
    const struct layout_scores *board;
    struct layout layout;
    struct faults faults;
    char sign[2]; /* a letter; the lower bound has none */
};

struct layout_scores {
    struct program program;
    struct faults least;
    VEC(const struct score *) scores; /* the first is the reference */
};

/* Borrows what the contest points to. */
struct layout_scores *scoreboard_of(struct arena *arena, const struct layout_set *layout_set);
void scoreboard_add(struct arena *arena, struct layout_scores *board, const struct layout *layout);

/* Of struct score. People get the area as llvm-profdata counts it only where that is another. */
struct table scores_table(struct arena *arena, const struct layout_scores *board);

/* The lower bound as a row for that table, with no layout. */
struct score least_score(const struct layout_scores *board);

/* Which model the figures come from, and which traces. */
struct styled_line scores_basis(struct arena *arena, const struct program *program);

/* Sentences that keep the figures from being misread; often none. */
struct texts scores_remarks(struct arena *arena, const struct layout_scores *board);
