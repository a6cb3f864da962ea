#include "src/analysis/compare/comparison.h"

#include <math.h>
#include <string.h>

#include "db/read/measurements.h"
#include "db/read/test_parameters.h"
#include "src/base/intern.h"

struct picks picks_up_to(struct arena *arena, struct pick last, size_t count)
{
    const struct machine *machine = last.order->machine;
    size_t first = pick_stop(last);
    for (size_t found = 1; first && found < count;)
        found += !pick_is_excluded(machine_stop(machine, --first));
    struct picks picks = {0};
    for (size_t stop = first; stop < pick_stop(last); stop++)
        if (!pick_is_excluded(machine_stop(machine, stop)))
            *PUSH(arena, &picks) = machine_stop(machine, stop);
    *PUSH(arena, &picks) = last;
    return picks;
}

void matrix_clear(struct matrix *matrix)
{
    arena_release(&matrix->arena);
    arena_release(&matrix->verdict_arena);
    *matrix = (struct matrix){0};
}

const struct judgement *matrix_judgement(const struct matrix_row *row, size_t column)
{
    return &row->matrix->columns[column].judgements[row->series - row->matrix->lineup.series.items];
}

static int compare_rows(const void *a, const void *b)
{
    const struct matrix_row *left = a, *right = b;
    int order = compare_standings(left->quantity, right->quantity);
    order = order ? order : COMPARE(left->worst, right->worst);
    order = order ? order : COMPARE(right->distance, left->distance);
    return order ? order : COMPARE(left->series, right->series);
}

/* That a parameter makes a difference is no news, so those rows stay by name. */
static void arrange_rows(struct matrix *matrix)
{
    for (size_t i = 0; i < matrix->lineup.series.count; i++) {
        const struct series *series = &matrix->lineup.series.items[i];
        struct matrix_row *row = &matrix->rows[i];
        *row = (struct matrix_row){matrix, series, series->quantity, .worst = VERDICT_UNCHANGED};
        for (size_t column = 0; !matrix->parameter && column < matrix->column_count; column++) {
            const struct judgement *judgement = matrix_judgement(row, column);
            row->worst = LESSER(row->worst, judgement->verdict);
            row->distance = fmax(row->distance, fabs(log1p(judgement->change)));
        }
    }
    sort_items(matrix->rows, matrix->lineup.series.count, sizeof *matrix->rows, compare_rows);
}

/* The figures that need no rule. */
static void estimate(struct matrix *matrix, size_t index)
{
    const struct series *series = &matrix->lineup.series.items[index];
    const struct measurement *base = comparison_side(series, matrix->reference);
    const double reference = side_value(&matrix->criteria, base);
    for (size_t column = 0; column < matrix->column_count; column++) {
        const struct measurement *side = comparison_side(series, column);
        const double value = side_value(&matrix->criteria, side);
        const bool has_change = column != matrix->reference && base && side &&
                                text_equal(base->quantity->unit, side->quantity->unit);
        matrix->columns[column].judgements[index] =
            (struct judgement){.verdict = side ? VERDICT_UNCHANGED : VERDICT_ABSENT,
                               .reference = reference,
                               .current = value,
                               .change = has_change ? relative_change(reference, value) : NAN,
                               .noise = NAN};
    }
}

void matrix_refer_to(struct matrix *matrix, size_t column)
{
    arena_release(&matrix->verdict_arena);
    matrix->reference = column;
    for (size_t i = 0; i < matrix->column_count; i++)
        matrix->columns[i].is_judged = i == column;
    for (size_t i = 0; i < matrix->lineup.series.count; i++)
        estimate(matrix, i);
    arrange_rows(matrix);
}

static void add_columns(struct matrix *matrix, const struct texts *labels)
{
    const size_t count = matrix->lineup.series.count;
    matrix->column_count = labels->count;
    matrix->columns = NEW(&matrix->arena, struct matrix_column, labels->count);
    matrix->rows = NEW(&matrix->arena, struct matrix_row, count);
    for (size_t i = 0; i < labels->count; i++)
        matrix->columns[i] =
            (struct matrix_column){labels->items[i], NEW(&matrix->arena, struct judgement, count), false};
    matrix_refer_to(matrix, 0);
}

static bool check_width(size_t columns, struct diag *diag)
{
    return columns <= MOST_MATRIX_COLUMNS ||
           FAIL(diag, NOWHERE, "that makes %zu columns, and the limit is %d", columns, MOST_MATRIX_COLUMNS);
}

static bool read_lineup(struct matrix *matrix, struct db *db, const struct criteria *criteria,
                        struct picks picks, struct diag *diag)
{
    matrix_clear(matrix);
    matrix->db = db;
    matrix->criteria = *criteria;
    const struct pick *kept =
        memcpy(NEW(&matrix->arena, struct pick, picks.count), picks.items, picks.count * sizeof *kept);
    return check_width(picks.count, diag) &&
           db_read_lineup(db, &matrix->arena, kept, picks.count, &matrix->lineup, diag);
}

/* As selectors are written, if they are of several machines. */
static struct texts labels_of(struct arena *arena, struct picks picks)
{
    bool is_mixed = false;
    for (size_t i = 1; i < picks.count; i++)
        is_mixed = is_mixed || picks.items[i].order->machine != picks.items->order->machine;
    struct texts labels = {0};
    for (size_t i = 0; i < picks.count; i++)
        *PUSH(arena, &labels) =
            arena_printf(arena, "%s%s%s", is_mixed ? picks.items[i].order->machine->name : "",
                         is_mixed ? "@" : "", pick_label(arena, picks.items[i]));
    return labels;
}

bool matrix_read(struct matrix *matrix, struct db *db, const struct criteria *criteria, struct picks picks,
                 struct diag *diag)
{
    if (!read_lineup(matrix, db, criteria, picks, diag)) {
        matrix_clear(matrix);
        return false;
    }
    const struct texts labels = labels_of(&matrix->arena, picks);
    add_columns(matrix, &labels);
    return true;
}

static bool turn(struct matrix *matrix, const char *parameter, const struct pattern *filter,
                 struct diag *diag)
{
    struct arena *arena = &matrix->arena;
    struct lineup *lineup = &matrix->lineup;
    struct test_parameters parameters;
    if (!db_read_all_test_parameters(matrix->db, arena, pick_runs(*lineup->picks).end - 1, &parameters, diag))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < lineup->series.count; i++)
        if (selection_holds(&(struct selection){.filter = filter}, lineup->series.items[i].test, NULL))
            lineup->series.items[kept++] = lineup->series.items[i];
    lineup->series.count = kept;

    const struct facets facets = facets_of(arena, lineup, &parameters);
    const struct facet *facet = facets_find(&facets, parameter, diag);
    if (!facet || !check_width(facet->values.count, diag))
        return false;
    struct texts labels = {0};
    for (size_t i = 0; i < facet->values.count; i++)
        *PUSH(arena, &labels) = arena_printf(arena, "%s=%s", facet->key, facet->values.items[i]);
    *lineup = pivot_lineup(arena, lineup, &parameters, facet);
    matrix->parameter = facet->key;
    add_columns(matrix, &labels);
    return true;
}

bool matrix_read_pivot(struct matrix *matrix, struct db *db, const struct criteria *criteria,
                       struct pick pick, const char *parameter, const struct pattern *filter,
                       struct diag *diag)
{
    const bool ok = read_lineup(matrix, db, criteria, (struct picks){&pick, 1, 1}, diag) &&
                    turn(matrix, parameter, filter, diag);
    if (!ok)
        matrix_clear(matrix);
    return ok;
}

static void keep(struct matrix *matrix, size_t column, size_t index, struct judgement judgement)
{
    judgement.why = judgement.why ? arena_copy(&matrix->verdict_arena, judgement.why) : NULL;
    judgement.note = judgement.note ? arena_copy(&matrix->verdict_arena, judgement.note) : NULL;
    matrix->columns[column].judgements[index] = judgement;
}

/* What identifies a series in any lineup that has the pick: the test of its side there, and its metric. */
static const char *side_key(struct arena *arena, const struct series *series, size_t pick, size_t other_pick)
{
    const struct measurement *side = series->sides[pick];
    if (!side || (side->is_implied && series->sides[other_pick]))
        side = series->sides[other_pick];
    return side ? arena_printf(arena, "%u %s", side->test, series->quantity->metric) : "";
}

/* A lineup of its own gives the column the history that leads up to it. */
static bool judge_order(struct matrix *matrix, struct arena *scratch, size_t column, struct diag *diag)
{
    const struct pick picks[] = {matrix->lineup.picks[column], matrix->lineup.picks[matrix->reference]};
    struct lineup lineup;
    if (!db_read_lineup(matrix->db, scratch, picks, COUNT_OF(picks), &lineup, diag))
        return false;
    const struct judgement *judgements = compare_picks(scratch, &matrix->criteria, &lineup, 0, 1).judgements;
    struct interner keys = {0};
    const struct judgement **by_key = NEW(scratch, const struct judgement *, lineup.series.count);
    for (size_t i = 0; i < lineup.series.count; i++)
        by_key[intern(scratch, &keys, side_key(scratch, &lineup.series.items[i], 0, 1))] = &judgements[i];
    for (size_t i = 0; i < matrix->lineup.series.count; i++) {
        const int64_t key =
            interned(&keys, side_key(scratch, &matrix->lineup.series.items[i], column, matrix->reference));
        if (key >= 0)
            keep(matrix, column, i, *by_key[key]);
        else
            matrix->columns[column].judgements[i].verdict = VERDICT_ABSENT;
    }
    return true;
}

/* Each row alone: within a run, what all rows share is the parameter's doing and not the machine's.
 * Nor is it suspect that a hundredth of the work takes a hundredth of the time. */
static void judge_value(struct matrix *matrix, struct arena *scratch, size_t column)
{
    struct lineup alone = matrix->lineup;
    alone.series.count = 1;
    for (size_t i = 0; i < matrix->lineup.series.count; i++) {
        alone.series.items = &matrix->lineup.series.items[i];
        struct judgement judgement =
            *compare_picks(scratch, &matrix->criteria, &alone, column, matrix->reference).judgements;
        if (judgement.verdict == VERDICT_SUSPECT && judgement.current > 0)
            conclude(&judgement, VERDICT_IMPROVED, "It is a hundred times better or more.");
        keep(matrix, column, i, judgement);
    }
}

size_t matrix_columns_left(const struct matrix *matrix)
{
    size_t count = 0;
    for (size_t i = 0; i < matrix->column_count; i++)
        count += !matrix->columns[i].is_judged;
    return count;
}

bool matrix_judge(struct matrix *matrix, size_t column, struct diag *diag)
{
    struct arena scratch = {0};
    if (matrix->parameter)
        judge_value(matrix, &scratch, column);
    const bool ok = matrix->parameter || judge_order(matrix, &scratch, column, diag);
    arena_release(&scratch);
    matrix->columns[column].is_judged = ok;
    if (!matrix_columns_left(matrix))
        arrange_rows(matrix);
    return ok;
}

bool matrix_judge_all(struct matrix *matrix, struct diag *diag)
{
    for (size_t i = 0; i < matrix->column_count; i++)
        if (!matrix->columns[i].is_judged && !matrix_judge(matrix, i, diag))
            return false;
    return true;
}

/* The two columns as those of `compare` are: the orders of a machine. */
static struct report *pair_of(struct arena *arena, const struct matrix *matrix, size_t column)
{
    struct report *report = NEW(arena, struct report, 1);
    struct machine *machine = NEW(arena, struct machine, 1);
    *machine = *matrix->lineup.picks[column].order->machine;
    machine->basis = BY_COLUMN;
    machine->order_count = 2;
    machine->orders = NEW(arena, struct order, machine->order_count);
    for (size_t i = 0; i < machine->order_count; i++) {
        const size_t source = i ? column : matrix->reference;
        machine->orders[i] = *matrix->lineup.picks[source].order;
        machine->orders[i].label = matrix->columns[source].label;
        machine->orders[i].machine = machine;
    }
    *report = (struct report){.machine = machine, .criteria = matrix->criteria};
    picks_complete(machine, report->picks);
    return report;
}

const struct report *matrix_report(struct arena *arena, const struct matrix *matrix, size_t column)
{
    struct report *report = pair_of(arena, matrix, column);
    for (size_t i = 0; i < matrix->lineup.series.count; i++) {
        const struct matrix_row *row = &matrix->rows[i];
        const struct judgement *judgement = matrix_judgement(row, column);
        if (judgement->verdict == VERDICT_ABSENT)
            continue;
        struct series *series = memcpy(NEW(arena, struct series, 1), row->series, sizeof *series);
        series->sides = NEW(arena, struct measurement *, ROLE_COUNT);
        series->sides[CURRENT] = row->series->sides[column];
        series->sides[PREVIOUS] = row->series->sides[matrix->reference];
        *PUSH(arena, &report->rows[PREVIOUS]) = (struct report_row){.report = report,
                                                                    .series = series,
                                                                    .against = PREVIOUS,
                                                                    .judgement = judgement,
                                                                    .worst = judgement};
    }
    return report;
}
