/* A value and a change for each column of a comparison. */
#ifndef BENCHTOP_SIDE_BY_SIDE_H
#define BENCHTOP_SIDE_BY_SIDE_H

#include "src/analysis/compare/report.h"

struct column_list {
    struct column *items;
    size_t count, capacity;
};

/* Columns for struct report_row. They are titled by letter, since labels are often long paths. */
void side_by_side_add(struct arena *arena, struct column_list *list, const struct report *report);

/* "A: old.json", "B: new.json": what the letters stand for. Empty unless the report has `columns`. */
struct phrases side_by_side_legend(struct arena *arena, const struct report *report);

#endif
