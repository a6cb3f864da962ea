#include "ui/tables/report.h"

#include <math.h>

#include "db/read.h"
#include "ui/tables/parameters.h"
#include "ui/tables/report_columns.h"

enum role other_reference(enum role against)
{
    return against == PREVIOUS ? BASELINE : PREVIOUS;
}

/* Doubling and halving are equally far. A change without a percentage comes after those with one. */
static double distance(const struct judgement *judgement)
{
    if (isnan(judgement->change))
        return -1;
    return judgement->change > -1 ? fabs(log1p(judgement->change)) : INFINITY;
}

static int compare_worst_first(const void *a, const void *b)
{
    const struct report_row *left = a, *right = b;
    if (left->judgement->verdict != right->judgement->verdict)
        return COMPARE(left->judgement->verdict, right->judgement->verdict);
    const double left_distance = distance(left->judgement), right_distance = distance(right->judgement);
    return left_distance != right_distance ? COMPARE(right_distance, left_distance)
                                           : COMPARE(left->series, right->series);
}

static void add_rows(struct arena *arena, struct report *report, enum role against,
                     struct judgement *const judgements[ROLE_COUNT])
{
    struct report_rows *rows = &report->rows[against];
    const struct judgement *others =
        report->picks[other_reference(against)].order ? judgements[other_reference(against)] : NULL;
    for (size_t i = 0; i < report->lineup.series.count; i++)
        if (judgements[against][i].verdict != VERDICT_ABSENT)
            *PUSH(arena, rows) = (struct report_row){report, &report->lineup.series.items[i], against,
                                                     &judgements[against][i], others ? &others[i] : NULL};
    sort_items(rows->items, rows->count, sizeof *rows->items, compare_worst_first);
}

const struct report *report_read(struct db *db, struct arena *arena, const struct machine *machine,
                                 const struct pick stated[ROLE_COUNT], const struct criteria *criteria,
                                 struct diag *diag)
{
    struct report *report = NEW(arena, struct report, 1);
    *report = (struct report){.machine = machine,
                              .criteria = *criteria,
                              .picks = {stated[CURRENT], stated[PREVIOUS], stated[BASELINE]}};
    picks_complete(machine, report->picks);
    if (!db_read_lineup(db, arena, report->picks, ROLE_COUNT, &report->lineup, diag))
        return NULL;

    const enum role last = report->picks[BASELINE].order ? BASELINE : PREVIOUS;
    struct judgement *judgements[ROLE_COUNT] = {0};
    for (enum role against = PREVIOUS; against <= last; against++) {
        judgements[against] = compare_picks(arena, criteria, &report->lineup, CURRENT, against).judgements;
        if (!read_differences(db, arena, report->picks[against], report->picks[CURRENT],
                              &report->differences[against], diag))
            return NULL;
    }
    for (enum role against = PREVIOUS; against <= last; against++)
        add_rows(arena, report, against, judgements);
    return report;
}

struct report_view report_view(struct arena *arena, const struct report *report, enum role against,
                               const struct selection *selection, uint32_t verdicts)
{
    struct report_view view = {.report = report, .against = against, .table = report_table(arena, against)};
    for (size_t i = 0; i < report->rows[against].count; i++) {
        const struct report_row *row = &report->rows[against].items[i];
        if (!selection_holds(selection, row->series->test, row->series->quantity))
            continue;
        tally_add(arena, &view.tally, row->series->quantity, row->judgement);
        if (verdicts & VERDICT_BIT(row->judgement->verdict))
            *PUSH(arena, &view.table.rows) = row;
    }
    return view;
}
