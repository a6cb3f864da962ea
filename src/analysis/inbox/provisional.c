#include "src/analysis/inbox/provisional.h"

#include "src/analysis/tally.h"
#include "src/base/intern.h"

struct changes provisional_changes(struct arena *arena, const struct comparison *report)
{
    const struct comparison_rows *rows = &report->columns[PREVIOUS].rows;
    struct changes changes = {0};
    for (const struct comparison_row *row = rows->items; row < rows->items + rows->count; row++) {
        if (!(VERDICT_BIT(row->judgement->verdict) & WORSE_VERDICTS))
            continue;
        const size_t previous = run_set_point_index(report->run_sets[PREVIOUS]),
                     point = run_set_point_index(report->run_sets[CURRENT]);
        *PUSH(arena, &changes) = (struct change){.series = series_copy_names(arena, row->series),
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
    return changes;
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
        if (change->last >= provisional->items->first)
            intern(&scratch, &known, change_key(&scratch, change));
    }
    for (size_t i = 0; i < provisional->count; i++)
        if (intern_find(&known, change_key(&scratch, &provisional->items[i])) < 0)
            *PUSH(arena, &all) = provisional->items[i];
    arena_release(&scratch);
    return all;
}
