/* How a column's cells vary among rows that would otherwise be samples of one test. keys.h says what for. */
#pragma once

#include "src/import/csv/table.h"

/* From `recurs` on, each member describes only the groups in which the column varies. */
struct key_evidence {
    bool varies;      /* within some group */
    bool is_numeric;  /* no cell is text */
    bool is_filled;   /* no cell is empty */
    bool has_digits;  /* some cell has a digit */
    bool recurs;      /* most groups have the same cells as another group, as in a sweep over a parameter */
    bool is_balanced; /* within a group, each cell occurs equally often */

    /* Of numbers: */
    bool counts_up;  /* 1, 2, 3 or 0, 1, 2 */
    bool is_round;   /* all satisfy is_round() */
    bool is_close;   /* within a tenth of each other, like repeated measurements */
    bool is_precise; /* some have a fraction and three digits or more, and are not round */
    bool is_sparse;  /* too far apart for a counter: 10 and 100, or 1, 2, 4, 8, 16, 32 */
    bool is_binary;  /* powers of two */
    bool is_small;   /* whole numbers up to 100 */
};

bool is_round(double number); /* whether people would choose it, as they do 8, 250, 1536, 4096 and 0.05 */

/* Examines one column's `cells` within each of the `groups` of rows. */
struct key_evidence key_evidence_collect(struct arena *scratch, const struct distinct_cells *cells,
                                         struct row_groups groups);
