#include "src/analysis/inbox/provisional.h"

#include <stdlib.h>

#include "src/analysis/tally.h"
#include "src/base/intern.h"

enum { MAX_AWAITED_INTERVALS = 2 }; /* a series that is absent for longer has probably been removed */

static int compare_rows_by_name(const void *a, const void *b)
{
    return compare_series_names(((const struct comparison_row *)a)->series,
                                ((const struct comparison_row *)b)->series);
}

/* Whether the `later` report has no value for the row's series, or one that keeps half of the change. */
static bool persists(const struct comparison_row *row, const struct comparison_rows *later)
{
    const struct comparison_row *same =
        later->count ? bsearch(row, later->items, later->count, sizeof *row, compare_rows_by_name) : NULL;
    const double before = row->judgement->reference;
    return same && !((same->judgement->current - before) / (row->judgement->current - before) < 0.5);
}

static bool is_worse(const struct comparison_row *row)
{
    return VERDICT_BIT(row->judgement->verdict) & WORSE_VERDICTS;
}

static void add_change(struct arena *arena, const struct comparison_row *row, struct changes *changes)
{
    const size_t previous = run_set_point_index(row_reference_runs(row)),
                 point = run_set_point_index(row->comparison->run_sets[CURRENT]);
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

void add_provisional_changes(struct arena *arena, const struct comparison *report,
                             const struct comparison *later, struct changes *changes)
{
    struct arena scratch = {0};
    struct comparison_rows later_rows = {0};
    for (size_t i = 0; later && i < later->columns[PREVIOUS].rows.count; i++)
        *PUSH(&scratch, &later_rows) = later->columns[PREVIOUS].rows.items[i];
    sort_items(later_rows.items, later_rows.count, sizeof *later_rows.items, compare_rows_by_name);
    const struct comparison_rows *rows = &report->columns[PREVIOUS].rows;
    for (const struct comparison_row *row = rows->items; row < rows->items + rows->count; row++)
        if (is_worse(row) && (!later || persists(row, &later_rows)))
            add_change(arena, row, changes);
    arena_release(&scratch);
}

static int compare_last_points(const void *a, const void *b)
{
    return COMPARE(((const struct awaited_series *)a)->last_point,
                   ((const struct awaited_series *)b)->last_point);
}

struct awaited_list find_awaited_series(struct arena *arena, const struct series_table *history,
                                        const struct comparison *newest)
{
    const size_t now = run_set_point_index(newest->run_sets[CURRENT]),
                 previous = run_set_point_index(newest->run_sets[PREVIOUS]);
    struct awaited_list awaited = {0};
    struct arena scratch = {0};
    for (size_t i = 0; i < history->series.count; i++, arena_rewind(&scratch)) {
        const struct series *series = &history->series.items[i];
        const struct point_values all = sparse_centres_by_point(&scratch, newest->machine, series->chunks);
        size_t longest_interval = 0;
        for (size_t value = 1; value < all.count; value++)
            longest_interval = MAX(longest_interval, all.points[value] - all.points[value - 1]);
        const size_t last = all.count ? all.points[all.count - 1] : now;
        if (last < previous && now - last <= MAX_AWAITED_INTERVALS * longest_interval)
            *PUSH(arena, &awaited) = (struct awaited_series){series, last};
    }
    arena_release(&scratch);
    sort_items(awaited.items, awaited.count, sizeof *awaited.items, compare_last_points);
    return awaited;
}

void add_awaited_changes(struct arena *arena, const struct comparison *report,
                         const struct awaited_list *awaited, struct changes *changes)
{
    const size_t point = run_set_point_index(report->run_sets[CURRENT]);
    const struct comparison_rows *rows = &report->columns[PREVIOUS].rows;
    for (const struct comparison_row *row = rows->items; row < rows->items + rows->count; row++)
        for (size_t i = 0; is_worse(row) && i < awaited->count; i++)
            if (awaited->items[i].last_point == point &&
                awaited->items[i].series->test_id == row->series->test_id &&
                !compare_series_names(awaited->items[i].series, row->series))
                add_change(arena, row, changes);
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
