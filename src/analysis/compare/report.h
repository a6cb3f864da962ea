/* A report: the comparison of one machine's current order with its previous order and its baseline. */
#pragma once

#include "src/analysis/compare/comparison.h"

/* The run sets to read for a report: the `stated` roles, completed by run_sets_fill_roles(). With
 * `with_all_columns`, a machine that has more than two columns adds each of them. */
struct run_sets report_run_sets(struct arena *arena, const struct machine *machine,
                                const struct run_set stated[ROLE_COUNT], bool with_all_columns);

/* Judges a table of those run sets, except for its returning tests; see returning_tests.h. */
struct comparison *report_judge(struct arena *arena, const struct series_table *table,
                                const struct criteria *criteria);

/* Once all tests are judged, gives the columns PREVIOUS and BASELINE their rows. Without a previous order
 * every row is `added`, and without a baseline that column has none. */
void report_build_rows(struct arena *arena, struct comparison *report);

enum role other_reference(enum role reference); /* BASELINE for PREVIOUS, and the reverse */
