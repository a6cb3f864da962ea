#include "src/analysis/compare/report.h"

#include <math.h>
#include <string.h>

#include "db/read/measurements.h"
#include "src/base/parallel.h"
#include "ui/views/report/columns.h"
#include "ui/views/report/parameters.h"

static const double least_explained = 0.7; /* of a change */

enum role other_reference(enum role against)
{
    return against == PREVIOUS ? BASELINE : PREVIOUS;
}

double judgement_distance(const struct judgement *judgement)
{
    if (isnan(judgement->change))
        return -1;
    return judgement->change > -1 ? fabs(log1p(judgement->change)) : INFINITY;
}

static int compare_judgements(const struct judgement *left, const struct judgement *right)
{
    return left->verdict != right->verdict ? COMPARE(left->verdict, right->verdict)
                                           : COMPARE(judgement_distance(right), judgement_distance(left));
}

int compare_importances(const struct metric *left, const struct metric *right)
{
    static const int32_t places[IMPORTANCE_COUNT] = {
        [IMPORTANCE_HEADLINE] = 0, [IMPORTANCE_USUAL] = 1, [IMPORTANCE_MINOR] = 2};
    return COMPARE(places[left->importance], places[right->importance]);
}

static uint32_t rank_of(const struct series *series, const struct judgement *worst)
{
    static const uint32_t places[IMPORTANCE_COUNT] = {
        [IMPORTANCE_HEADLINE] = 0, [IMPORTANCE_USUAL] = 1, [IMPORTANCE_MINOR] = 2};
    return places[series->metric->importance] * VERDICT_COUNT + worst->verdict;
}

static int compare_worst_first(const void *a, const void *b)
{
    const struct report_row *left = a, *right = b;
    int order = COMPARE(left->rank, right->rank);
    order = order ? order : COMPARE(right->distance, left->distance);
    return order ? order : COMPARE(left->series, right->series);
}

static const struct judgement *worst_of(const struct report *report, size_t series,
                                        const struct judgement *own)
{
    for (size_t i = 0; report->columns && i < report->machine->order_count; i++)
        if (report->columns[i] && compare_judgements(&report->columns[i][series], own) < 0)
            own = &report->columns[i][series];
    return own;
}

/* Whether the series made nearly all of its change at this stop of its trend. */
static bool moved_at(const double *trend, size_t stop, const struct judgement *judgement)
{
    size_t before = stop;
    while (before && isnan(trend[before - 1]))
        before--;
    return before &&
           (trend[stop] - trend[before - 1]) / (judgement->current - judgement->reference) >= least_explained;
}

/* Across several orders, the note that counts is that of the one at which the series moved. */
static const struct note *note_of_move(const struct report *report, const struct series *series,
                                       enum role against, const struct judgement *judgement)
{
    struct arena scratch = {0};
    const struct note *found = NULL;
    const size_t last = run_set_point(report->run_sets[CURRENT]),
                 first = run_set_point(report->run_sets[against]) + 1;
    size_t count;
    const double *trend = series_trend(&scratch, &report->series_table, series, &count);
    for (size_t back = 0; !found && back < count && back + first <= last; back++)
        if (moved_at(trend, count - 1 - back, judgement))
            found =
                notes_find(&report->machine->notes, machine_point(report->machine, last - back).order->label,
                           series->test, series->metric);
    arena_release(&scratch);
    return found;
}

static bool spans_orders(const struct report *report, enum role against)
{
    struct run_set usual[ROLE_COUNT] = {report->run_sets[CURRENT]};
    run_sets_complete(report->machine, usual);
    return report->machine->basis != BY_COLUMN && report->run_sets[against].order &&
           report->run_sets[against].order != usual[PREVIOUS].order &&
           report->run_sets[against].order != report->run_sets[CURRENT].order;
}

static const struct note *note_on(const struct report *report, const struct series *series, enum role against,
                                  const struct judgement *judgement)
{
    const char *order = noted_order(report->run_sets[CURRENT]);
    if (!order || !report->machine->notes.count)
        return NULL;
    const struct note *note = notes_find(&report->machine->notes, order, series->test, series->metric);
    if (note && *note->test)
        return note;
    if (judgement->verdict == VERDICT_UNCHANGED)
        return NULL;
    return spans_orders(report, against) && isfinite(judgement->current - judgement->reference)
               ? note_of_move(report, series, against, judgement)
               : note;
}

/* The work against one reference. It has an arena of its own, as both are done at once. */
struct hearing {
    struct report *report;
    struct arena arena;
    struct judgement *judgements;
    enum role against;
};

static void add_rows(struct hearing *hearing, const struct judgement *others)
{
    const struct report *report = hearing->report;
    const enum role against = hearing->against;
    struct report_rows *rows = &hearing->report->rows[against];
    *rows = (struct report_rows){NEW(&hearing->arena, struct report_row, report->series_table.series.count),
                                 0, report->series_table.series.count};
    static const struct judgement elsewhere = {
        VERDICT_UNCHANGED, NAN, NAN, NAN, NAN, "Only other columns have it.", NULL, false};
    for (size_t i = 0; i < report->series_table.series.count; i++) {
        const struct judgement *own = &hearing->judgements[i], *worst = worst_of(report, i, own);
        const bool is_elsewhere = own->verdict == VERDICT_ABSENT;
        if (worst->verdict != VERDICT_ABSENT)
            rows->items[rows->count++] =
                (struct report_row){report,
                                    &report->series_table.series.items[i],
                                    against,
                                    is_elsewhere ? &elsewhere : own,
                                    others ? &others[i] : NULL,
                                    worst,
                                    is_elsewhere,
                                    note_on(report, &report->series_table.series.items[i], against, own),
                                    rank_of(&report->series_table.series.items[i], worst),
                                    judgement_distance(worst)};
    }
    sort_items(rows->items, rows->count, sizeof *rows->items, compare_worst_first);
}

/* The roles, and after them each column if there are more than two. */
static bool read_series_table(struct db *db, struct arena *arena, struct report *report, bool is_wide,
                              struct diag *diag)
{
    const struct machine *machine = report->machine;
    const size_t columns =
        is_wide && machine->basis == BY_COLUMN && machine->order_count > 2 ? machine->order_count : 0;
    struct run_set *run_sets =
        memcpy(NEW(arena, struct run_set, ROLE_COUNT + columns), report->run_sets, sizeof report->run_sets);
    for (size_t i = 0; i < columns; i++)
        run_sets[ROLE_COUNT + i] = machine_point(machine, i);
    if (!db_read_series_table(db, arena, run_sets, ROLE_COUNT + columns, &report->series_table, diag))
        return false;
    report->columns = columns ? NEW(arena, struct judgement *, columns) : NULL;
    for (size_t i = 0; i < columns; i++)
        if (run_sets[ROLE_COUNT + i].order != run_sets[PREVIOUS].order)
            report->columns[i] =
                compare_run_sets(arena, &report->criteria, &report->series_table, ROLE_COUNT + i, PREVIOUS)
                    .judgements;
    return true;
}

static void compare_with(void *context, size_t index)
{
    struct hearing *hearing = (struct hearing *)context + index;
    struct report *report = hearing->report;
    const struct comparison comparison = compare_run_sets(&hearing->arena, &report->criteria,
                                                          &report->series_table, CURRENT, hearing->against);
    hearing->judgements = comparison.judgements;
    report->shifts[hearing->against] = comparison.shifts;
}

static void rank_rows(void *context, size_t index)
{
    struct hearing *hearings = context;
    const struct hearing *other = &hearings[1 - index];
    add_rows(&hearings[index], other->report->run_sets[other->against].order ? other->judgements : NULL);
}

static void judge(struct arena *arena, struct report *report)
{
    struct hearing hearings[] = {{report, .against = PREVIOUS}, {report, .against = BASELINE}};
    const size_t count = report->run_sets[BASELINE].order ? 2 : 1;
    in_parallel(count, compare_with, hearings);
    in_parallel(count, rank_rows, hearings);
    for (size_t i = 0; i < count; i++)
        arena_adopt(arena, &hearings[i].arena);
}

/* It comes first, as only the first few differences are shown. */
static void add_name_difference(struct arena *arena, struct texts *differences, const char *difference)
{
    if (!difference)
        return;
    PUSH(arena, differences);
    for (size_t i = differences->count - 1; i > 0; i--)
        differences->items[i] = differences->items[i - 1];
    differences->items[0] = difference;
}

const struct report *report_read(struct db *db, struct arena *arena, const struct machine *machine,
                                 const struct run_set stated[ROLE_COUNT], const struct criteria *criteria,
                                 bool is_wide, struct diag *diag)
{
    struct report *report = NEW(arena, struct report, 1);
    *report = (struct report){.machine = machine,
                              .criteria = *criteria,
                              .run_sets = {stated[CURRENT], stated[PREVIOUS], stated[BASELINE]}};
    run_sets_complete(machine, report->run_sets);
    report->profile_index = profile_index_at(arena, report->run_sets[CURRENT], HAS_PROFILE | HAS_TIMELINE);
    if (!read_series_table(db, arena, report, is_wide, diag))
        return NULL;

    for (enum role against = PREVIOUS; against <= (report->run_sets[BASELINE].order ? BASELINE : PREVIOUS);
         against++)
        if (!read_differences(db, arena, report->run_sets[against], report->run_sets[CURRENT],
                              &report->differences[against], diag))
            return NULL;
    for (enum role against = PREVIOUS; against < ROLE_COUNT; against++)
        add_name_difference(arena, &report->differences[against],
                            report->series_table.name_differences[against]);
    judge(arena, report);
    return report;
}

/* A parameter sweep skips the same states in every run, and that is no news. */
static bool is_still_skipped(const struct report_row *row)
{
    const struct measurement *reference = row->series->sides[row->against];
    return row->worst->verdict == VERDICT_SKIPPED && reference && reference->status == STATUS_SKIP;
}

static const struct shift *shift_of(const struct shifts *shifts, const struct metric *metric)
{
    for (size_t i = 0; i < shifts->count; i++)
        if (text_equal(shifts->items[i].metric->name, metric->name))
            return &shifts->items[i];
    return NULL;
}

/* `alarming` has the shifts that have been counted as alarms. */
static void count_row(struct arena *arena, struct report_view *view, const struct report_row *row,
                      struct shifts *alarming)
{
    const struct metric *metric = row->series->metric;
    const struct shift *shift =
        row->judgement->is_shifted ? shift_of(&view->report->shifts[view->against], metric) : NULL;
    tally_add(arena, &view->tally, metric, row->judgement);
    if (shift && !shift_of(&view->shifts, metric))
        *PUSH(arena, &view->shifts) = *shift;
    if (row->note && row->note->state == STATE_EXPECTED)
        return;
    view->alarms[row->judgement->verdict]++;
    if (shift && !shift_of(alarming, metric)) {
        *PUSH(arena, alarming) = *shift;
        view->alarms[shift->verdict]++;
    }
}

struct report_view report_view(struct arena *arena, const struct report *report, enum role against,
                               const struct selection *selection, uint32_t verdicts)
{
    struct report_view view = {
        .report = report, .against = against, .table = report_table(arena, report, against)};
    struct shifts alarming = {0};
    for (size_t i = 0; i < report->rows[against].count; i++) {
        const struct report_row *row = &report->rows[against].items[i];
        if (!selection_holds(selection, row->series->test, row->series->metric))
            continue;
        const bool is_muted = row->series->metric->is_muted;
        const bool is_minor = !is_muted && selection_folds(selection, row->series->metric);
        view.muted_rows += is_muted;
        view.minor_rows += is_minor;
        view.minor_regressions += is_minor && row->judgement->verdict == VERDICT_REGRESSED;
        if (!is_minor && !is_muted && !row->is_elsewhere)
            count_row(arena, &view, row, &alarming);
        const bool is_noted = row->note && verdicts == NOTABLE_VERDICTS;
        if ((!(is_minor || is_muted) || verdicts & MINOR_ROWS) &&
            (verdicts & VERDICT_BIT(row->worst->verdict) || is_noted) &&
            !(verdicts == NOTABLE_VERDICTS && is_still_skipped(row)))
            *PUSH(arena, &view.table.rows) = row;
    }
    return view;
}

size_t view_count(const struct report_view *view, uint32_t verdicts)
{
    size_t count = 0;
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        count += verdicts & VERDICT_BIT(verdict) ? view->alarms[verdict] : 0;
    return count;
}
