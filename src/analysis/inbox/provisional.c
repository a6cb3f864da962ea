#include "src/analysis/inbox/provisional.h"

#include <stdlib.h>

#include "src/analysis/tally.h"
#include "src/base/intern.h"

static int compare_rows_by_name(const void *a, const void *b)
{
    return compare_series_names(((const struct comparison_row *)a)->series,
                                ((const struct comparison_row *)b)->series);
}

/* Whether the `later` report's value keeps at least half of the row's change. */
static bool persists(const struct comparison_row *row, const struct comparison_rows *later)
{
    const struct comparison_row *same =
        later->count ? bsearch(row, later->items, later->count, sizeof *row, compare_rows_by_name) : NULL;
    const double before = row->judgement->reference;
    return same && (same->judgement->current - before) / (row->judgement->current - before) >= 0.5;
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
            (later && !persists(row, &later_rows)))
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
