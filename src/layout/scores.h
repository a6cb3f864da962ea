/* Several layouts of one program, scored by their page faults (faults.h) so that they can be compared. */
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
    const struct layout_scores *parent; /* the scores that this is one of, and their program */
    struct layout layout;
    struct faults faults;
    char letter[2]; /* a letter that labels the layout; empty for the lower bound */
};

struct layout_scores {
    struct program program;
    struct faults lower_bound;        /* the page faults that no layout can beat */
    VEC(const struct score *) scores; /* the first is the reference */
};

/* Counts the page faults of every layout of the set. The result borrows what the set points to. */
struct layout_scores *score_layouts(struct arena *arena, const struct layout_set *set);
/* Counts the page faults of one more layout, and appends its score under the next letter. */
void layout_scores_add(struct arena *arena, struct layout_scores *all, const struct layout *layout);

/* `all->lower_bound` as a score, so that it can be listed with the others. Its layout has only a name. */
struct score lower_bound_score(const struct layout_scores *all);
