/* Several layouts of one program, scored so that they can be compared. */
#pragma once

#include "src/layout/faults.h"
#include "src/layout/method.h"

struct layout_set {
    struct program program;
    VEC(struct layout) layouts; /* the first is the reference */
};

/* The methods that are compared where no layout is given, the reference first. */
extern const struct method *const default_methods[METHOD_COUNT];

struct score {
    const struct layout_scores *parent;
    struct layout layout;
    struct faults faults;
    char letter[2]; /* a letter that labels the layout; empty for the lower bound */
};

struct layout_scores {
    struct program program;
    struct faults lower_bound;
    VEC(const struct score *) scores; /* the first is the reference */
};

/* Scores every layout of the set. The result borrows what the set points to. */
struct layout_scores *score_layouts(struct arena *arena, const struct layout_set *set);
void layout_scores_add(struct arena *arena, struct layout_scores *all, const struct layout *layout);

/* The lower bound in the form of a score, whose layout has only a name. */
struct score lower_bound_score(const struct layout_scores *all);
