/* Regressions that only the newest one or two values of a series show. No level has formed yet, so the search
 * for lasting changes cannot find them, but a review must not miss them. */
#pragma once

#include "src/analysis/change.h"
#include "src/analysis/compare/comparison.h"

/* Adds a change for each regressed or likely row of a report against the previous order, with
 * `is_provisional` set. With a `later` report, only the rows count that have no value there, or keep half of
 * their change. The changes and their series are copies; test names are borrowed. */
void add_provisional_changes(struct arena *arena, const struct comparison *report,
                             const struct comparison *later, struct changes *changes);

/* A series that is measured less often than the others, as in a weekly suite, and whose next value is not
 * overdue. */
struct awaited_series {
    const struct series *series;
    size_t last_point; /* with a value; it is before the newest two points */
};

struct awaited_list VEC_OF(struct awaited_series);

/* The awaited series of a table of the recent history, by their last points. `newest` is the report of the
 * newest point, and must have a previous. */
struct awaited_list find_awaited_series(struct arena *arena, const struct series_table *history,
                                        const struct comparison *newest);

/* As add_provisional_changes(), for the awaited series whose last point is the report's current. */
void add_awaited_changes(struct arena *arena, const struct comparison *report,
                         const struct awaited_list *awaited, struct changes *changes);

/* The `lasting` changes, and those `provisional` ones, which come oldest first, that no lasting change of
 * their series includes. */
struct changes with_provisional_changes(struct arena *arena, const struct changes *lasting,
                                        const struct changes *provisional);
