/* Reads from a database the series that a comparison needs, and has src/analysis/compare judge them. */
#pragma once

#include "db/db.h"
#include "src/analysis/compare/report.h"
#include "src/analysis/compare/side_by_side.h"
#include "src/base/pattern.h"

/* A judged report with its differing parameters; NULL on failure. If `metrics` names any, the report may lack
 * the others. See report_run_sets() for the other arguments. */
const struct comparison *read_report(struct db *db, struct arena *arena, const struct machine *machine,
                                     const struct run_set stated[ROLE_COUNT], const struct criteria *criteria,
                                     struct texts metrics, bool with_all_columns, struct diag *diag);

/* The run sets side by side, not yet judged; NULL on failure. */
struct comparison *read_side_by_side(struct db *db, struct arena *arena, struct run_sets run_sets,
                                     const struct criteria *criteria, struct diag *diag);

/* The values of a parameter side by side, not yet judged; NULL on failure. Only tests whose whole names pass
 * `filter` count; a NULL filter passes all. */
struct comparison *read_parameter_values(struct db *db, struct arena *arena, struct run_set run_set,
                                         const char *parameter, const struct pattern *filter,
                                         const struct criteria *criteria, struct diag *diag);

/* For a comparison from read_side_by_side() or read_parameter_values(): these judge one column, or all
 * columns not yet judged. The verdicts' texts go in the arena. False if the database cannot be read. */
bool judge_column(struct db *db, struct arena *arena, struct comparison *comparison, size_t column,
                  struct diag *diag);
bool judge_all_columns(struct db *db, struct arena *arena, struct comparison *comparison, struct diag *diag);
