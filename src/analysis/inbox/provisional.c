#include "src/analysis/inbox/provisional.h"

#include <math.h>
#include <stdlib.h>

#include "src/analysis/tally.h"
#include "src/base/intern.h"

enum { MAX_PROVISIONAL_AGE = 31 }; /* in points */

static int compare_rows_by_name(const void *a, const void *b)
{
    return compare_series_names(((const struct comparison_row *)a)->series,
                                ((const struct comparison_row *)b)->series);
}

/* Whether the row's change is still open: since the row's order, the series has no value, or only one that
 * keeps at least half of the change. */
static bool persists(struct arena *scratch, const struct comparison_row *row,
                     const struct comparison_rows *later)
{
    const struct comparison_row *same =
        later->count ? bsearch(row, later->items, later->count, sizeof *row, compare_rows_by_name) : NULL;
    if (!same)
        return false;
    size_t count, value_count = 0;
    const double *trend = series_trend(scratch, &same->comparison->series_table, same->series, &count);
    const size_t later_points = run_set_point_index(same->comparison->run_sets[CURRENT]) -
                                run_set_point_index(row->comparison->run_sets[CURRENT]);
    double value = same->judgement->current;
    for (size_t i = count - MIN(later_points, count); i < count; i++) {
        value_count += isnan(trend[i]) ? 0 : 1;
        value = isnan(value) ? trend[i] : value;
    }
    const double before = row->judgement->reference;
    return !value_count || (value_count == 1 && (value - before) / (row->judgement->current - before) >= 0.5);
}

struct run_sets earlier_provisional_points(struct arena *arena, const struct comparison *newest)
{
    const struct run_set previous = newest->run_sets[PREVIOUS];
    struct run_sets points = {0};
    if (!previous.order)
        return points;
    const struct run_sets recent =
        run_sets_up_to(arena, previous, newest->machine->has_columns ? 1 : MAX_PROVISIONAL_AGE);
    int64_t most_tests = run_set_test_count(newest->run_sets[CURRENT]);
    for (size_t i = recent.count; i-- > 0;) {
        const int64_t tests = run_set_test_count(recent.items[i]);
        if (i + 1 == recent.count || tests > most_tests)
            *PUSH(arena, &points) = recent.items[i];
        most_tests = MAX(most_tests, tests);
    }
    return points;
}

void add_provisional_changes(struct arena *arena, const struct comparison *report,
                             const struct comparison *later, struct changes *changes)
{
    struct arena scratch = {0};
    struct comparison_rows later_rows = {0};
    for (size_t i = 0; later && i < later->columns[PREVIOUS].rows.count; i++)
        *PUSH(&scratch, &later_rows) = later->columns[PREVIOUS].rows.items[i];
    sort_items(later_rows.items, later_rows.count, sizeof *later_rows.items, compare_rows_by_name);
    const struct comparison_rows *rows = &report->columns[PREVIOUS].rows;
    for (const struct comparison_row *row = rows->items; row < rows->items + rows->count; row++) {
        if (!(VERDICT_BIT(row->judgement->verdict) & WORSE_VERDICTS) ||
            (later && !persists(&scratch, row, &later_rows)))
            continue;
        const size_t previous = run_set_point_index(row_reference_runs(row)),
                     point = run_set_point_index(report->run_sets[CURRENT]);
        *PUSH(arena, changes) = (struct change){.series = series_copy_names(arena, row->series),
                                                .verdict = row->judgement->verdict,
                                                .is_provisional = true,
                                                .before = row->judgement->reference,
                                                .after = row->judgement->current,
                                                .previous = previous,
                                                .first = point,
                                                .last = point,
                                                .good = previous,
                                                .bad = point};
    }
    arena_release(&scratch);
}

static const char *key_at(struct arena *arena, const struct change *change, size_t point)
{
    return arena_printf(arena, "%zu%s", point, change_key(arena, change));
}

struct changes with_provisional_changes(struct arena *arena, const struct changes *lasting,
                                        const struct changes *provisional)
{
    if (!provisional->count)
        return *lasting;
    struct arena scratch = {0};
    struct interner known = {0};
    struct changes all = {0};
    for (const struct change *change = lasting->items; change < lasting->items + lasting->count; change++) {
        *PUSH(arena, &all) = *change;
        for (size_t point = provisional->items->first; point <= change->last; point++)
            intern(&scratch, &known, key_at(&scratch, change, point));
    }
    for (size_t i = 0; i < provisional->count; i++)
        if (intern_find(&known, key_at(&scratch, &provisional->items[i], provisional->items[i].first)) < 0)
            *PUSH(arena, &all) = provisional->items[i];
    arena_release(&scratch);
    return all;
}
