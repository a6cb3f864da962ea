#include "src/analysis/compare/side_by_side.h"

#include <math.h>

#include "src/analysis/compare/judged_pair.h"
#include "src/analysis/reason.h"

bool check_column_count(size_t count, struct diag *diag)
{
    return count <= MAX_COMPARED_COLUMNS ||
           FAIL(diag, NOWHERE, "that makes %zu columns, and the limit is %d", count, MAX_COMPARED_COLUMNS);
}

static int compare_rows(const void *a, const void *b)
{
    return compare_rows_worst_first(a, b);
}

/* Sorts the rows by worst verdict, importance and largest change; under a parameter, by importance alone. */
static void rank_rows(struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->rows.count; i++) {
        struct comparison_row *row = &comparison->rows.items[i];
        *row = comparison_rank_series(comparison, &comparison->series_table.series.items[i], NULL);
        row->distance = 0;
        for (size_t column = 0; !comparison->parameter && column < comparison->column_count; column++)
            row->distance = fmax(row->distance, judgement_distance(row_judgement(row, column)));
    }
    sort_items(comparison->rows.items, comparison->rows.count, sizeof *comparison->rows.items, compare_rows);
}

/* Resets one series' judgement in each column to what needs no rule: its value and change, as unchanged. */
static void estimate_changes(struct comparison *comparison, size_t index)
{
    const struct series *series = &comparison->series_table.series.items[index];
    const struct measurement *base = comparison_side(series, comparison->reference);
    for (size_t column = 0; column < comparison->column_count; column++) {
        const struct measurement *side = comparison_side(series, column);
        const double value = side_value(&comparison->criteria, side, base);
        const double reference = side_value(&comparison->criteria, base, side);
        const bool has_change = column != comparison->reference && base && side &&
                                text_equal(base->metric->unit, side->metric->unit);
        comparison->columns[column].pair.judgements[index] =
            (struct judgement){.verdict = side ? VERDICT_UNCHANGED : VERDICT_ABSENT,
                               .reference = reference,
                               .current = value,
                               .change = has_change ? relative_change(reference, value) : NAN,
                               .noise = NAN,
                               .limit = NAN};
    }
}

void comparison_set_reference(struct comparison *comparison, size_t column)
{
    comparison->reference = column;
    for (size_t i = 0; i < comparison->column_count; i++) {
        comparison->columns[i].pair.reference = column;
        comparison->columns[i].is_judged = i == column;
    }
    for (size_t i = 0; i < comparison->series_table.series.count; i++)
        estimate_changes(comparison, i);
    rank_rows(comparison);
}

static struct comparison *side_by_side_new(struct arena *arena, const struct series_table *table,
                                           const struct criteria *criteria, const char *const *labels,
                                           const char *parameter)
{
    struct comparison *comparison = comparison_new(arena, table, criteria, labels);
    const size_t count = table->series.count;
    comparison->parameter = parameter;
    comparison->rows = (struct comparison_rows){NEW(arena, struct comparison_row, count), count, count};
    for (size_t i = 0; i < comparison->column_count; i++)
        comparison->columns[i].pair = (struct column_pair){&comparison->series_table, i,
                                                           .judgements = NEW(arena, struct judgement, count)};
    comparison_set_reference(comparison, 0);
    return comparison;
}

/* If the columns are of several machines, their labels are MACHINE@ORDER. */
struct comparison *compare_run_sets(struct arena *arena, const struct series_table *table,
                                    const struct criteria *criteria)
{
    const struct run_set *run_sets = table->run_sets;
    const char **labels = NEW(arena, const char *, table->run_set_count);
    bool is_mixed = false;
    for (size_t i = 1; i < table->run_set_count; i++)
        is_mixed = is_mixed || run_sets[i].order->machine != run_sets->order->machine;
    for (size_t i = 0; i < table->run_set_count; i++) {
        const char *label = run_set_label(arena, run_sets[i]);
        labels[i] = is_mixed ? arena_printf(arena, "%s@%s", run_sets[i].order->machine->name, label)
                             : arena_copy(arena, label);
    }
    return side_by_side_new(arena, table, criteria, labels, NULL);
}

struct comparison *compare_parameter_values(struct arena *arena, const struct series_table *table,
                                            const struct criteria *criteria,
                                            const struct test_parameters *parameters, const char *name,
                                            struct diag *diag)
{
    const struct parameter_axes axes = list_parameter_axes(arena, table, parameters);
    const struct parameter_axis *axis = parameter_axes_find(&axes, name, diag);
    if (!axis || !check_column_count(axis->values.count, diag))
        return NULL;
    const char **labels = NEW(arena, const char *, axis->values.count);
    for (size_t i = 0; i < axis->values.count; i++)
        labels[i] = arena_printf(arena, "%s=%s", axis->key, axis->values.items[i]);
    const struct series_table pivoted = pivot_series_table(arena, table, parameters, axis);
    return side_by_side_new(arena, &pivoted, criteria, labels, axis->key);
}

size_t comparison_unjudged_columns(const struct comparison *comparison)
{
    size_t count = 0;
    for (size_t i = 0; i < comparison->column_count; i++)
        count += !comparison->columns[i].is_judged;
    return count;
}

static void mark_judged_and_rank_if_last(struct comparison *comparison, size_t column)
{
    comparison->columns[column].is_judged = true;
    if (!comparison_unjudged_columns(comparison))
        rank_rows(comparison);
}

void comparison_judge_runs(struct comparison *comparison, struct arena *arena, size_t column,
                           const struct series_table *pair_table)
{
    struct arena scratch = {0};
    const struct judged_pair judged = judge_pair_table(&scratch, &comparison->criteria, pair_table);
    struct judgement *judgements = comparison->columns[column].pair.judgements;
    for (size_t i = 0; i < comparison->series_table.series.count; i++) {
        const struct series *series = &comparison->series_table.series.items[i];
        const size_t found = judged_pair_find(&judged, series, column, comparison->reference);
        if (found != SIZE_MAX)
            judgements[i] = copy_judgement(arena, judged.pair.judgements[found]);
        else
            judgements[i].verdict = VERDICT_ABSENT;
    }
    arena_release(&scratch);
    mark_judged_and_rank_if_last(comparison, column);
}

/* Each row is judged alone: within one run, a change that all rows share is the parameter's effect, not the
 * machine's. Nor is it suspect that a hundredth of the work takes a hundredth of the time. */
void comparison_judge_value(struct comparison *comparison, struct arena *arena, size_t column)
{
    struct arena scratch = {0};
    struct series_table alone = comparison->series_table;
    alone.series.count = 1;
    for (size_t i = 0; i < comparison->series_table.series.count; i++) {
        alone.series.items = &comparison->series_table.series.items[i];
        struct judgement judgement =
            *judge_pair(&scratch, &comparison->criteria, &alone, column, comparison->reference).judgements;
        if (judgement.verdict == VERDICT_SUSPECT && judgement.current > 0)
            set_verdict(&judgement, VERDICT_IMPROVED, "It is a hundred times better or more.");
        comparison->columns[column].pair.judgements[i] = copy_judgement(arena, judgement);
    }
    arena_release(&scratch);
    mark_judged_and_rank_if_last(comparison, column);
}

void comparison_list_column_rows(struct comparison *comparison, struct arena *arena, size_t column)
{
    for (size_t i = 0; i < comparison->rows.count; i++) {
        struct comparison_row row = comparison->rows.items[i];
        row.column = &comparison->columns[column];
        row.worst = row.judgement = row_judgement(&row, column);
        if (row.judgement->verdict != VERDICT_ABSENT)
            *PUSH(arena, &comparison->columns[column].rows) = row;
    }
}
