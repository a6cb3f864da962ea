/* A value and a change for each column of a comparison. */
#pragma once

#include "src/analysis/compare/report.h"

struct column_list VEC_OF(struct column);

/* Columns for struct report_row. They are titled by letter, since labels are often long paths. */
void side_by_side_add(struct arena *arena, struct column_list *list, const struct report *report);

/* "A: old.json", "B: new.json": what the letters stand for. Empty unless the report has `columns`. */
struct styled_line side_by_side_legend(struct arena *arena, const struct report *report);
