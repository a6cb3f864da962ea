/* The noise of each trial of a metric, learned from earlier and repeated runs once what all tests of a
 * run share is taken off. Values are logarithms, turned so that worse is up. */
#pragma once

#include "src/analysis/rules/noise/candidate.h"
#include "src/analysis/rules/noise/series_noise.h"

struct member {
    const struct trial *trial;
    struct record record; /* its noise is drawn towards that of the others, and rests on them too */
};

struct panel {
    VEC(struct member) members; /* the trials that have enough runs */
    struct record effects;      /* of the runs' shared effects; zeroed if there are too few tests for any */
    double restlessness;        /* how much wider than usual the tests scatter in current; at least 1 */
    double skew;                /* how much wider their noise is for the worse, and narrower for the better */
};

struct panel panel_of(struct arena *arena, const struct criteria *criteria, const struct column_pair *pair,
                      const struct trials *trials);
