/* Failures that keep other tests from running, such as a package that does not build.
 *
 * A reader cannot name the tests that never ran, so it records the failure of their group: a failed
 * measurement without samples, of a test called "PACKAGE.*", "CASE/" followed by a star, or "*" for the whole
 * run. Being an ordinary measurement, it passes through caches, bundles and CSV. A comparison learns the
 * group's tests from its other side. A group that was skipped is recorded and applied in the same way. */
#pragma once

#include "src/base/intern.h"
#include "src/base/text.h"
#include "src/model/series.h"

bool is_group_name(const char *test);

/* Whether `measurement`, which may be NULL, is the failure of a group. */
bool is_group_failure(const char *test, const struct measurement *measurement);

/* Whether `measurement`, which may be NULL, is the failure or the skip of a group. */
bool is_group_status(const char *test, const struct measurement *measurement);

/* The groups that could hold the test, widest first: "*" and "a.*" for "a.b". No group holds itself. */
struct texts groups_of_test(struct arena *arena, const char *test);

/* Adds the name of the group that `test` stands for. An ordinary test may be a group too: of Go's
 * sub-benchmarks, or of the micro-benchmarks in one of lit's programs. */
void add_group_of_test(struct arena *arena, struct interner *groups, const char *test);

bool is_in_any_group(const struct interner *groups, const char *test);

/* A measurement without samples, for a series that did not run because of a failure or a skip elsewhere. */
struct measurement *implied_measurement(struct arena *arena, const struct series *series, enum status status);

/* Fills each absent side with an implied failure if the test, its parent test or its group failed there
 * without a value; then does the same for skips. The series must be sorted by test. */
void series_table_imply_failures(struct arena *arena, struct series_table *table);
