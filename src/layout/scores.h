/* Layouts of one program, to be set side by side. */
#pragma once

#include "src/layout/faults.h"
#include "src/layout/layout.h"
#include "src/layout/method.h"

struct layout_set {
    struct program program;
    VEC(struct layout) layouts; /* the first is the reference */
};

/* The methods that are compared where no layout is given, the reference first. */
extern const struct method *const default_methods[METHOD_COUNT];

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
struct layout_scores *layout_scores_of(struct arena *arena, const struct layout_set *layout_set);
void layout_scores_add(struct arena *arena, struct layout_scores *board, const struct layout *layout);

/* The lower bound as a row for that table, with no layout. */
struct score least_score(const struct layout_scores *board);
