/* What a column's title says: a name, and perhaps a unit. */
#ifndef BENCHTOP_CSV_TITLE_H
#define BENCHTOP_CSV_TITLE_H

#include "src/base/text.h"

struct title {
    const char *name; /* in lower case */
    const char *unit; /* as written, or "" */
};

struct title title_split(struct arena *arena, const char *text);

/* "run 1" and "sample_2" hold samples of one metric, not metrics of their own. */
bool title_is_repeat(const char *name);

/* "mean" and "cpu_time" are what a table's unit column is about; "threads" is not. */
bool title_takes_row_unit(const char *name);

#endif
