/* A comparison whose columns all stand side by side: orders of any machines, or the values of a parameter
 * within one order. Values and changes are there at once, and verdicts come one column at a time. */
#pragma once

#include "src/analysis/compare/comparison.h"
#include "src/analysis/compare/pivot.h"
#include "src/model/run.h"

/* Fails if `count` is more than MAX_COMPARED_COLUMNS. */
bool check_column_count(size_t count, struct diag *diag);

/* A column for each of the table's run sets. The first is the reference. */
struct comparison *compare_run_sets(struct arena *arena, const struct series_table *table,
                                    const struct criteria *criteria);

/* A column for each value of a parameter, from a table of one run set. `name` may be a unique prefix. NULL on
 * failure. */
struct comparison *compare_parameter_values(struct arena *arena, const struct series_table *table,
                                            const struct criteria *criteria,
                                            const struct test_parameters *parameters, const char *name,
                                            struct diag *diag);

/* Makes the column the reference, recomputes the changes against it, and forgets all verdicts. */
void comparison_set_reference(struct comparison *comparison, size_t column);

/* Gives a column of runs the verdicts that a report would, from a table of just that column and the
 * reference, which has the history that leads up to the column. Their texts go in the arena. */
void comparison_judge_runs(struct comparison *comparison, struct arena *arena, size_t column,
                           const struct series_table *pair_table);

/* Gives a parameter's value its verdicts. Their texts go in the arena. */
void comparison_judge_value(struct comparison *comparison, struct arena *arena, size_t column);

/* How many columns still lack their verdicts. Judging the last of them sorts the rows anew. */
size_t comparison_unjudged_columns(const struct comparison *comparison);

/* Gives a judged column its own rows, in the sequence of the comparison's. */
void comparison_list_column_rows(struct comparison *comparison, struct arena *arena, size_t column);
