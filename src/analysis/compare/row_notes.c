#include "src/analysis/compare/row_notes.h"

#include <math.h>

static const double min_explained_share = 0.7; /* of a row's change, for an order to count as its cause */

/* Whether the step from the trend's last earlier value to `point` is most of the judged change. */
static bool step_explains_change(const double *trend, size_t point, const struct judgement *judgement)
{
    size_t before = point;
    while (before && isnan(trend[before - 1]))
        before--;
    return before && (trend[point] - trend[before - 1]) / (judgement->current - judgement->reference) >=
                         min_explained_share;
}

/* The newest note, since the reference, at a point whose step explains the change; NULL if there is none. */
static const struct note *note_at_move(const struct comparison_row *row, const struct judgement *judgement)
{
    const struct comparison *report = row->comparison;
    const size_t last = run_set_point_index(report->run_sets[CURRENT]);
    const size_t first = run_set_point_index(report->run_sets[row->column->pair.reference]) + 1;
    const struct note *found = NULL;
    struct arena scratch = {0};
    size_t count;
    const double *trend = series_trend(&scratch, &report->series_table, row->series, &count);
    for (size_t back = 0; !found && back < count && back + first <= last; back++)
        if (step_explains_change(trend, count - 1 - back, judgement))
            found = notes_find_for_series(&report->machine->notes,
                                          machine_point(report->machine, last - back).order->label,
                                          row->series->test, row->series->metric);
    arena_release(&scratch);
    return found;
}

/* Whether the report is on a history, and the reference is neither current's order nor the one before. */
static bool is_distant_reference(const struct comparison *report, size_t reference)
{
    const struct order *order = report->run_sets[reference].order;
    struct run_set usual[ROLE_COUNT] = {report->run_sets[CURRENT]};
    run_sets_fill_roles(report->machine, usual);
    return comparison_names_roles(report) && order && order != usual[PREVIOUS].order &&
           order != usual[CURRENT].order;
}

const struct note *note_for_row(const struct comparison_row *row, const struct judgement *judgement)
{
    const struct comparison *report = row->comparison;
    const char *order = report->run_sets[CURRENT].order->stored_label;
    if (!order || !report->machine->notes.count)
        return NULL;
    const struct note *note =
        notes_find_for_series(&report->machine->notes, order, row->series->test, row->series->metric);
    if (note && *note->test) /* a note that names a test is the row's own, and not the event's */
        return note;
    if (judgement->verdict == VERDICT_UNCHANGED)
        return NULL;
    return is_distant_reference(report, row->column->pair.reference) &&
                   isfinite(judgement->current - judgement->reference)
               ? note_at_move(row, judgement)
               : note;
}
