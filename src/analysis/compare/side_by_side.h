/* A comparison whose columns all stand side by side: orders of any machines, or the values of a parameter
 * within one order. Values and changes are there at once, and verdicts come one column at a time. */
#pragma once

#include "src/analysis/compare/comparison.h"
#include "src/analysis/compare/pivot.h"
#include "src/model/run.h"

bool check_column_count(size_t count, struct diag *diag); /* fails above MAX_COMPARED_COLUMNS */

/* A comparison, still without verdicts, with a column for each run set. The first is the reference. */
struct comparison *compare_run_sets(struct arena *arena, const struct series_table *table,
                                    const struct criteria *criteria);

/* The same with a column for each value of a parameter, from a table of one run set. `name` may be a unique
 * prefix. NULL if no such parameter varies, or it has too many values. */
struct comparison *compare_parameter_values(struct arena *arena, const struct series_table *table,
                                            const struct criteria *criteria,
                                            const struct test_parameters *parameters, const char *name,
                                            struct diag *diag);

/* Makes the column the reference, recomputes the changes, forgets all verdicts, and sorts the rows anew. */
void comparison_set_reference(struct comparison *comparison, size_t column);

/* Gives a column of runs the verdicts that a report would, and marks it judged. `pair_table` has just that
 * column, with the history that leads up to it, and then the reference. The texts go in the arena. */
void comparison_judge_runs(struct comparison *comparison, struct arena *arena, size_t column,
                           const struct series_table *pair_table);

/* Gives verdicts to the column of one parameter value, and marks it judged. The texts go in the arena. */
void comparison_judge_value(struct comparison *comparison, struct arena *arena, size_t column);

/* How many columns still lack their verdicts. Judging the last of them sorts the rows anew. */
size_t comparison_unjudged_columns(const struct comparison *comparison);

/* Fills a judged column's own `rows`, in the sequence of the comparison's, without absent series. */
void comparison_list_column_rows(struct comparison *comparison, struct arena *arena, size_t column);
