#include "src/model/failure.h"

#include <math.h>
#include <string.h>

#include "src/model/names/go_name.h"

#define GROUP_SEPARATORS "./:"

/* Whether the measurement has this status and no samples. Never for LNT, whose status for one metric says
 * nothing of the others. */
static bool did_not_run(const struct measurement *measurement, enum status status)
{
    return measurement && measurement->status == status && !measurement->samples.count &&
           !metric_is_from_lnt(measurement->metric);
}

bool is_group_name(const char *test)
{
    const size_t length = strlen(test);
    return length && test[length - 1] == '*' && (length == 1 || strchr(GROUP_SEPARATORS, test[length - 2]));
}

bool is_group_failure(const char *test, const struct measurement *measurement)
{
    return did_not_run(measurement, STATUS_FAIL) && is_group_name(test);
}

bool is_group_status(const char *test, const struct measurement *measurement)
{
    return (did_not_run(measurement, STATUS_FAIL) || did_not_run(measurement, STATUS_SKIP)) &&
           is_group_name(test);
}

struct texts groups_of_test(struct arena *arena, const char *test)
{
    enum { MAX_GROUPS = 64 }; /* bounds the work for a name that is all separators */
    struct texts groups = {0};
    for (const char *end = test; *end && groups.count < MAX_GROUPS; end++)
        if ((end == test || strchr(GROUP_SEPARATORS, end[-1])) && !text_equal(end, "*"))
            *PUSH(arena, &groups) = arena_printf(arena, "%.*s*", (int)(end - test), test);
    return groups;
}

struct measurement *implied_measurement(struct arena *arena, const struct series *series, enum status status)
{
    struct measurement *side = NEW(arena, struct measurement, 1);
    *side = (struct measurement){.metric = series->metric,
                                 .test = series->test_id,
                                 .status = status,
                                 .stddev = NAN,
                                 .is_implied = true};
    return side;
}

void add_group_of_test(struct arena *arena, struct interner *groups, const char *test)
{
    if (is_group_name(test))
        intern(arena, groups, test);
    else if (go_name_without_package(test))
        intern(arena, groups, arena_printf(arena, "%.*s/*", (int)(go_name_suffix(test) - test), test));
    else
        intern(arena, groups, arena_printf(arena, "%s:*", test));
}

bool is_in_any_group(const struct interner *groups, const char *test)
{
    struct arena scratch = {0};
    const struct texts containing = groups_of_test(&scratch, test);
    bool found = false;
    for (size_t i = 0; !found && i < containing.count; i++)
        found = intern_find(groups, containing.items[i]) >= 0;
    arena_release(&scratch);
    return found;
}

/* Whether the test with the series `first` to `end` has nothing in the column but sides that did_not_run(),
 * and either failed there or belongs to one of the `groups`. False for the name of a group. */
static bool was_kept_from_running(const struct series *first, const struct series *end, size_t column,
                                  enum status status, const struct interner *groups)
{
    bool has_failed = false;
    for (const struct series *series = first; series < end; series++) {
        if (series->sides[column] && !did_not_run(series->sides[column], status))
            return false;
        has_failed = has_failed || did_not_run(series->sides[column], STATUS_FAIL);
    }
    return !is_group_name(first->test) && (has_failed || is_in_any_group(groups, first->test));
}

/* Fills the absent sides in one column for each test that was_kept_from_running() by this status. */
static void add_implied_sides(struct arena *arena, struct series_table *table, size_t column,
                              enum status status)
{
    struct arena scratch = {0};
    struct interner groups = {0};
    for (size_t i = 0; i < table->series.count; i++)
        if (did_not_run(table->series.items[i].sides[column], status))
            add_group_of_test(&scratch, &groups, table->series.items[i].test);

    struct series *all = table->series.items;
    for (size_t first = 0, end = 0; groups.keys.count && first < table->series.count; first = end) {
        while (end < table->series.count && all[end].test_id == all[first].test_id)
            end++;
        if (!was_kept_from_running(all + first, all + end, column, status, &groups))
            continue;
        for (size_t i = first; i < end; i++)
            if (!all[i].sides[column])
                all[i].sides[column] = implied_measurement(arena, &all[i], status);
    }
    arena_release(&scratch);
}

void series_table_imply_failures(struct arena *arena, struct series_table *table)
{
    for (size_t column = 0; column < table->run_set_count; column++) {
        add_implied_sides(arena, table, column, STATUS_FAIL);
        add_implied_sides(arena, table, column, STATUS_SKIP);
    }
}
