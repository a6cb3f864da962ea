#include "src/analysis/compare/comparison.h"

#include <math.h>
#include <string.h>

#include "db/read/measurements.h"
#include "db/read/test_parameters.h"
#include "src/base/intern.h"

struct run_sets run_sets_up_to(struct arena *arena, struct run_set last, size_t count)
{
    const struct machine *machine = last.order->machine;
    size_t first = run_set_point(last);
    for (size_t found = 1; first && found < count;)
        found += !run_set_is_excluded(machine_point(machine, --first));
    struct run_sets run_sets = {0};
    for (size_t stop = first; stop < run_set_point(last); stop++)
        if (!run_set_is_excluded(machine_point(machine, stop)))
            *PUSH(arena, &run_sets) = machine_point(machine, stop);
    *PUSH(arena, &run_sets) = last;
    return run_sets;
}

void matrix_clear(struct matrix *matrix)
{
    arena_release(&matrix->arena);
    arena_release(&matrix->verdict_arena);
    *matrix = (struct matrix){0};
}

const struct judgement *matrix_judgement(const struct matrix_row *row, size_t column)
{
    return &row->matrix->columns[column].judgements[row->series - row->matrix->series_table.series.items];
}

static int compare_rows(const void *a, const void *b)
{
    const struct matrix_row *left = a, *right = b;
    int order = compare_importances(left->metric, right->metric);
    order = order ? order : COMPARE(left->worst, right->worst);
    order = order ? order : COMPARE(right->distance, left->distance);
    return order ? order : COMPARE(left->series, right->series);
}

/* That a parameter makes a difference is no news, so those rows stay by name. */
static void arrange_rows(struct matrix *matrix)
{
    for (size_t i = 0; i < matrix->series_table.series.count; i++) {
        const struct series *series = &matrix->series_table.series.items[i];
        struct matrix_row *row = &matrix->rows[i];
        *row = (struct matrix_row){matrix, series, series->metric, .worst = VERDICT_UNCHANGED};
        for (size_t column = 0; !matrix->parameter && column < matrix->column_count; column++) {
            const struct judgement *judgement = matrix_judgement(row, column);
            row->worst = MIN(row->worst, judgement->verdict);
            row->distance = fmax(row->distance, fabs(log1p(judgement->change)));
        }
    }
    sort_items(matrix->rows, matrix->series_table.series.count, sizeof *matrix->rows, compare_rows);
}

/* The figures that need no rule. */
static void estimate(struct matrix *matrix, size_t index)
{
    const struct series *series = &matrix->series_table.series.items[index];
    const struct measurement *base = comparison_side(series, matrix->reference);
    const double reference = side_value(&matrix->criteria, base);
    for (size_t column = 0; column < matrix->column_count; column++) {
        const struct measurement *side = comparison_side(series, column);
        const double value = side_value(&matrix->criteria, side);
        const bool has_change =
            column != matrix->reference && base && side && text_equal(base->metric->unit, side->metric->unit);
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
    for (size_t i = 0; i < matrix->series_table.series.count; i++)
        estimate(matrix, i);
    arrange_rows(matrix);
}

static void add_columns(struct matrix *matrix, const struct texts *labels)
{
    const size_t count = matrix->series_table.series.count;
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
    return columns <= MAX_MATRIX_COLUMNS ||
           FAIL(diag, NOWHERE, "that makes %zu columns, and the limit is %d", columns, MAX_MATRIX_COLUMNS);
}

static bool read_series_table(struct matrix *matrix, struct db *db, const struct criteria *criteria,
                              struct run_sets run_sets, struct diag *diag)
{
    matrix_clear(matrix);
    matrix->db = db;
    matrix->criteria = *criteria;
    const struct run_set *kept = memcpy(NEW(&matrix->arena, struct run_set, run_sets.count), run_sets.items,
                                        run_sets.count * sizeof *kept);
    return check_width(run_sets.count, diag) &&
           db_read_series_table(db, &matrix->arena, kept, run_sets.count, &matrix->series_table, diag);
}

/* As selectors are written, if they are of several machines. */
static struct texts labels_of(struct arena *arena, struct run_sets run_sets)
{
    bool is_mixed = false;
    for (size_t i = 1; i < run_sets.count; i++)
        is_mixed = is_mixed || run_sets.items[i].order->machine != run_sets.items->order->machine;
    struct texts labels = {0};
    for (size_t i = 0; i < run_sets.count; i++)
        *PUSH(arena, &labels) =
            arena_printf(arena, "%s%s%s", is_mixed ? run_sets.items[i].order->machine->name : "",
                         is_mixed ? "@" : "", run_set_label(arena, run_sets.items[i]));
    return labels;
}

bool matrix_read(struct matrix *matrix, struct db *db, const struct criteria *criteria,
                 struct run_sets run_sets, struct diag *diag)
{
    if (!read_series_table(matrix, db, criteria, run_sets, diag)) {
        matrix_clear(matrix);
        return false;
    }
    const struct texts labels = labels_of(&matrix->arena, run_sets);
    add_columns(matrix, &labels);
    return true;
}

static bool turn(struct matrix *matrix, const char *parameter, const struct pattern *filter,
                 struct diag *diag)
{
    struct arena *arena = &matrix->arena;
    struct series_table *series_table = &matrix->series_table;
    struct test_parameters parameters;
    if (!db_read_all_test_parameters(matrix->db, arena, run_set_runs(*series_table->run_sets).end - 1,
                                     &parameters, diag))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < series_table->series.count; i++)
        if (selection_holds(&(struct selection){.filter = filter}, series_table->series.items[i].test, NULL))
            series_table->series.items[kept++] = series_table->series.items[i];
    series_table->series.count = kept;

    const struct parameter_axes parameter_axes = parameter_axes_of(arena, series_table, &parameters);
    const struct parameter_axis *parameter_axis = parameter_axes_find(&parameter_axes, parameter, diag);
    if (!parameter_axis || !check_width(parameter_axis->values.count, diag))
        return false;
    struct texts labels = {0};
    for (size_t i = 0; i < parameter_axis->values.count; i++)
        *PUSH(arena, &labels) =
            arena_printf(arena, "%s=%s", parameter_axis->key, parameter_axis->values.items[i]);
    *series_table = pivot_series_table(arena, series_table, &parameters, parameter_axis);
    matrix->parameter = parameter_axis->key;
    add_columns(matrix, &labels);
    return true;
}

bool matrix_read_pivot(struct matrix *matrix, struct db *db, const struct criteria *criteria,
                       struct run_set run_set, const char *parameter, const struct pattern *filter,
                       struct diag *diag)
{
    const bool ok = read_series_table(matrix, db, criteria, (struct run_sets){&run_set, 1, 1}, diag) &&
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
static const char *side_key(struct arena *arena, const struct series *series, size_t run_set,
                            size_t other_run_set)
{
    const struct measurement *side = series->sides[run_set];
    if (!side || (side->is_implied && series->sides[other_run_set]))
        side = series->sides[other_run_set];
    return side ? arena_printf(arena, "%u %s", side->test, series->metric->name) : "";
}

/* A lineup of its own gives the column the history that leads up to it. */
static bool judge_order(struct matrix *matrix, struct arena *scratch, size_t column, struct diag *diag)
{
    const struct run_set run_sets[] = {matrix->series_table.run_sets[column],
                                       matrix->series_table.run_sets[matrix->reference]};
    struct series_table series_table;
    if (!db_read_series_table(matrix->db, scratch, run_sets, COUNT_OF(run_sets), &series_table, diag))
        return false;
    const struct judgement *judgements =
        compare_run_sets(scratch, &matrix->criteria, &series_table, 0, 1).judgements;
    struct interner keys = {0};
    const struct judgement **by_key = NEW(scratch, const struct judgement *, series_table.series.count);
    for (size_t i = 0; i < series_table.series.count; i++)
        by_key[intern(scratch, &keys, side_key(scratch, &series_table.series.items[i], 0, 1))] =
            &judgements[i];
    for (size_t i = 0; i < matrix->series_table.series.count; i++) {
        const int64_t key = interned(
            &keys, side_key(scratch, &matrix->series_table.series.items[i], column, matrix->reference));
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
    struct series_table alone = matrix->series_table;
    alone.series.count = 1;
    for (size_t i = 0; i < matrix->series_table.series.count; i++) {
        alone.series.items = &matrix->series_table.series.items[i];
        struct judgement judgement =
            *compare_run_sets(scratch, &matrix->criteria, &alone, column, matrix->reference).judgements;
        if (judgement.verdict == VERDICT_SUSPECT && judgement.current > 0)
            set_verdict(&judgement, VERDICT_IMPROVED, "It is a hundred times better or more.");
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
    *machine = *matrix->series_table.run_sets[column].order->machine;
    machine->basis = BY_COLUMN;
    machine->order_count = 2;
    machine->orders = NEW(arena, struct order, machine->order_count);
    for (size_t i = 0; i < machine->order_count; i++) {
        const size_t source = i ? column : matrix->reference;
        machine->orders[i] = *matrix->series_table.run_sets[source].order;
        machine->orders[i].label = matrix->columns[source].label;
        machine->orders[i].machine = machine;
    }
    *report = (struct report){.machine = machine, .criteria = matrix->criteria};
    run_sets_complete(machine, report->run_sets);
    return report;
}

const struct report *matrix_report(struct arena *arena, const struct matrix *matrix, size_t column)
{
    struct report *report = pair_of(arena, matrix, column);
    for (size_t i = 0; i < matrix->series_table.series.count; i++) {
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
