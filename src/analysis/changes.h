/* The lasting changes in all histories of a machine. */
#pragma once

#include "src/analysis/rules/rule.h"

struct change {
    const struct series *series;
    enum verdict verdict;
    bool is_drift;
    double before, after; /* in base units */

    /* Stops of the machine, each with a value: */
    size_t previous, first; /* the last on the old level, and the one after it */
    size_t last;            /* the first on the new level; for a step, that is `first` */
    size_t good, bad;       /* the last that is surely before it, and the first that is surely after */
    size_t recovered;       /* the first back at the old level or better; 0 for none, and for a gain */
};

struct changes VEC_OF(struct change);

/* The lineup needs no picks, and its recent runs must start with the machine's first. It must outlive
 * the search, which lives in the arena until change_finder_end(). */
struct change_finder *change_finder_begin(struct arena *arena, const struct series_table *series_table,
                                          const struct criteria *criteria);

/* Does about one series' worth of work. False once all is done. */
bool change_finder_advance(struct change_finder *change_finder);

double change_finder_progress(const struct change_finder *change_finder); /* 0 to 1 */

/* What was found so far, each series' in sequence. Frees what only the search needed. */
struct changes change_finder_end(struct change_finder *change_finder);

/* Frees the same without reading the lineup, whose machine may be gone. Also allowed after
 * change_finder_end(). */
void change_finder_cancel(struct change_finder *change_finder);
