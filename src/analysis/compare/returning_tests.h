/* A returning test has a value at current, none at previous, and one at an earlier order. It gets the verdict
 * that it would have if its last order were previous. Otherwise a slowdown that coincides with a gap or a
 * failure would pass every gate. */
#pragma once

#include "src/analysis/compare/comparison.h"

/* The distinct last orders of the report's returning tests, within its recent runs. Empty unless the report
 * is on a history, and its rule `judges_returning_tests`. */
struct run_sets last_orders_of_returning_tests(struct arena *arena, const struct comparison *report);

/* Given a table of current and one of those orders, judges the tests whose last order that is. A test that
 * failed at previous stays `fixed`, unless it is regressed or likely. */
void judge_returning_tests(struct arena *arena, struct comparison *report, const struct series_table *table);
