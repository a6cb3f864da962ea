/* A lasting step or drift in one series. */
#pragma once

#include "src/analysis/verdict.h"
#include "src/model/series.h"

struct change {
    const struct series *series;
    enum verdict verdict;
    bool is_drift;        /* gradual, and not a step */
    double before, after; /* in base units */

    /* Points of the machine's history at which the series has a value: */
    size_t previous, first; /* the last point on the old level, and the next point */
    size_t last;            /* the first point on the new level; for a step, the same as `first` */
    size_t good, bad;       /* the last point surely before the change, and the first surely after */
    size_t recovery;        /* the first point back at the old level or better; 0 for none, and for a gain */
};

struct changes VEC_OF(struct change);
