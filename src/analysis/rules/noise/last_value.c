#include "src/analysis/rules/noise/last_value.h"

#include <math.h>

#include "src/analysis/rules/noise/candidate.h"

void reopen_with_last_value(struct arena *scratch, const struct column_pair *pair,
                            const struct run_window *window, size_t series_index,
                            struct reopened_judgements *reopened)
{
    const struct series *series = &pair->series_table->series.items[series_index];
    struct judgement *judgement = &pair->judgements[series_index];
    if (!window->takes_last_values || isnan(judgement->current) ||
        (judgement->verdict != VERDICT_ADDED && judgement->verdict != VERDICT_FIXED))
        return;
    size_t count = 0, last_index = 0;
    for (size_t i = 0; i < window->ranges.reference.first; i++)
        if (!isnan(series->centres[window->run_indexes[i]])) {
            last_index = window->run_indexes[i];
            count++;
        }
    if (!count)
        return;
    *PUSH(scratch, reopened) = (struct reopened_judgement){judgement, *judgement, count};
    judgement->why = NULL;
    judgement->last_run = pair->series_table->recent.first + last_index;
    judgement->current = measurement_centre(series->sides[CURRENT]);
    judgement->reference = series->centres[last_index];
    judgement->change = relative_change(judgement->reference, judgement->current);
}

const struct measurement *last_value_measurement(struct arena *arena, const struct series *series,
                                                 const struct judgement *judgement)
{
    struct measurement *measurement = NEW(arena, struct measurement, 1);
    *measurement = (struct measurement){.metric = series->metric, .stddev = NAN};
    *PUSH(arena, &measurement->samples) = judgement->reference;
    return measurement;
}

void close_reopened_judgements(struct arena *arena, const struct reopened_judgements *reopened)
{
    for (size_t i = 0; i < reopened->count; i++) {
        const struct reopened_judgement *item = &reopened->items[i];
        struct judgement *judgement = item->judgement;
        const bool is_kept =
            judgement->verdict == VERDICT_REGRESSED || judgement->verdict == VERDICT_LIKELY ||
            (item->original.verdict == VERDICT_ADDED && item->earlier_values >= MIN_RUNS_PER_SIDE);
        if (!is_kept)
            *judgement = item->original;
        else if (!judgement->note)
            judgement->note =
                arena_printf(arena, "against %s", run_set_label(arena, run_set_of_run(judgement->last_run)));
    }
}
