/* A lasting step or drift in one series. */
#pragma once

#include "src/analysis/verdict.h"
#include "src/model/series.h"

struct change {
    const struct series *series;
    enum verdict verdict;
    bool is_drift;        /* gradual, and not a step */
    bool is_provisional;  /* only the newest points show it, so it is not yet known to last */
    double before, after; /* in base units */

    /* Points of the machine's history at which the series has a value: */
    size_t previous, first; /* the last point on the old level, and the next point */
    size_t last;            /* the first point on the new level; for a step, the same as `first` */
    size_t good, bad;       /* the last point surely before the change, and the first surely after */
    size_t recovery;        /* the first point back at the old level or better; 0 for none, and for a gain */
};

struct changes VEC_OF(struct change);

/* The size as a logarithm: doubling and halving are equal, and to or from 0 is infinite. */
double change_log_size(const struct change *change);

int compare_changes_worst_first(const struct change *left, const struct change *right); /* ties by name */

/* The same for all changes of one test and metric in one direction, on any machine. */
const char *change_key(struct arena *arena, const struct change *change);
