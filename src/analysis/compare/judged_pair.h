/* The judgements of two run sets that were read as a table of their own, for use in another table. */
#pragma once

#include "src/analysis/rules/rule.h"
#include "src/base/intern.h"

struct judged_pair {
    struct column_pair pair;
    struct interner keys;
    size_t *series_of_key; /* indexes of the pair's table */
};

/* Judges the first run set of the table against the second. */
struct judged_pair judge_pair_table(struct arena *scratch, const struct criteria *criteria,
                                    const struct series_table *table);

/* The index in the pair's table of a series of another table; SIZE_MAX if there is none. In the other table,
 * `current` is the column of the pair's first run set. `reference` is that of its second, and is only
 * consulted if current lacks the series. */
size_t judged_pair_find(const struct judged_pair *judged, const struct series *series, size_t current,
                        size_t reference);
