/* Finds one test's series without reading the other tests, so that the cost does not grow with the suite. */
#pragma once

#include "db/read/measurements.h"
#include "src/base/pattern.h"

/* Sets `name` to the pattern's text if any machine has a test of that name, or else to the only test name
 * that matches. Sets it to NULL if none or several match. */
bool db_find_test_name(struct db *db, struct arena *arena, const struct pattern *pattern, const char **name,
                       struct diag *diag);

/* The series that db_read_series_list() would give for the test, though without their runs. If another test
 * was renamed to this one, it gives the whole list. */
bool db_read_test_series(struct db *db, struct arena *arena, const struct machine *machine, const char *test,
                         struct series_list *list, struct diag *diag);
