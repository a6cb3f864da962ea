#include "src/analysis/compare/comparison.h"

#include <math.h>

#include "src/analysis/compare/cpu_time.h"
#include "src/analysis/rules/saved_pairs.h"

struct comparison *comparison_new(struct arena *arena, const struct series_table *table,
                                  const struct criteria *criteria, const char *const *labels)
{
    struct comparison *comparison = NEW(arena, struct comparison, 1);
    *comparison = (struct comparison){.series_table = *table,
                                      .run_sets = table->run_sets,
                                      .machine = table->run_sets->order->machine,
                                      .criteria = *criteria,
                                      .columns = NEW(arena, struct compared_column, table->run_set_count),
                                      .column_count = table->run_set_count};
    for (size_t i = 0; i < comparison->column_count; i++)
        comparison->columns[i].label = labels[i];
    return comparison;
}

bool comparison_is_side_by_side(const struct comparison *comparison)
{
    return comparison->column_count > comparison->role_count;
}

bool comparison_names_roles(const struct comparison *comparison)
{
    return comparison->role_count && !comparison->machine->has_columns;
}

const char *comparison_reference_name(const struct comparison *comparison, size_t column)
{
    return comparison_names_roles(comparison) ? role_names[column] : comparison->columns[column].label;
}

const struct paired_run *comparison_paired_run(const struct comparison *comparison)
{
    if (comparison->parameter || (!comparison->role_count && comparison->column_count != 2))
        return NULL;
    return applicable_paired_run(&comparison->criteria, comparison->run_sets[0], comparison->run_sets[1]);
}

const struct rule *comparison_rule(const struct comparison *comparison)
{
    return comparison_paired_run(comparison) ? &saved_pairs_rule : comparison->criteria.rule;
}

static bool any_metric_has_threshold(const struct machine *machine, const struct metric *metrics)
{
    for (size_t i = 0; i < machine->metric_count; i++)
        if (metrics[i].has_threshold)
            return true;
    return false;
}

double comparison_threshold(const struct comparison *comparison)
{
    const struct machine *machine = comparison->machine;
    const struct criteria *criteria = &comparison->criteria;
    if (!isnan(criteria->threshold))
        return criteria->threshold;
    if (comparison_paired_run(comparison))
        return comparison_paired_run(comparison)->threshold;
    for (size_t i = 0; i < machine->test_overrides.count; i++)
        if (any_metric_has_threshold(machine, machine->test_overrides.items[i].metrics))
            return NAN;
    if (!any_metric_has_threshold(machine, machine->metrics))
        return criteria_threshold(criteria, NULL);
    for (size_t i = 1; i < machine->metric_count; i++)
        if (criteria_threshold(criteria, &machine->metrics[i]) !=
            criteria_threshold(criteria, machine->metrics))
            return NAN;
    return criteria_threshold(criteria, machine->metrics);
}

const struct judgement *row_judgement(const struct comparison_row *row, size_t column)
{
    const struct judgement *all = row->comparison->columns[column].pair.judgements;
    return all ? &all[row->series - row->comparison->series_table.series.items] : NULL;
}

struct run_set row_reference_runs(const struct comparison_row *row)
{
    const struct earlier_reference *earlier = row->judgement->earlier_reference;
    return earlier ? earlier->runs : row->comparison->run_sets[row->column->pair.reference];
}

double judgement_distance(const struct judgement *judgement)
{
    if (isnan(judgement->change))
        return -1;
    return judgement->change > -1 ? fabs(log1p(judgement->change)) : INFINITY;
}

static bool is_worse(const struct judgement *a, const struct judgement *b)
{
    return a->verdict != b->verdict ? a->verdict < b->verdict : judgement_distance(a) > judgement_distance(b);
}

bool row_is_hidden(const struct comparison_row *row, const struct selection *selection)
{
    return !row->is_promoted && selection_hides_metric(selection, row->series->metric);
}

bool row_is_expected(const struct comparison_row *row)
{
    return row->note && row->note->state == STATE_EXPECTED;
}

static uint32_t rank_of(enum verdict verdict, enum importance importance)
{
    static const uint32_t importance_ranks[IMPORTANCE_COUNT] = {
        [IMPORTANCE_HEADLINE] = 0, [IMPORTANCE_NORMAL] = 1, [IMPORTANCE_MINOR] = 2};
    return verdict <= VERDICT_LIKELY
               ? verdict * IMPORTANCE_COUNT + importance_ranks[importance]
               : (IMPORTANCE_COUNT + importance_ranks[importance]) * VERDICT_COUNT + verdict;
}

/* Updates the row's `worst` and `is_promoted` with its judgement in the pair. */
static void merge_judgement(struct comparison_row *row, const struct column_pair *pair)
{
    const struct judgement *judgement = &pair->judgements[row->series - pair->series_table->series.items];
    if (!row->worst || is_worse(judgement, row->worst))
        row->worst = judgement;
    row->is_promoted =
        row->is_promoted || cpu_time_shows_hidden_slowdown(&row->comparison->criteria, pair, row->series);
}

/* That a parameter makes a difference is expected, which is why its columns do not rank a row. */
struct comparison_row comparison_rank_series(const struct comparison *comparison, const struct series *series,
                                             const struct column_pair *own)
{
    static const struct judgement unchanged = {.verdict = VERDICT_UNCHANGED};
    struct comparison_row row = {comparison, series, .worst = own ? NULL : &unchanged};
    if (own)
        merge_judgement(&row, own);
    for (size_t i = comparison->role_count; !comparison->parameter && i < comparison->column_count; i++)
        if (comparison->columns[i].pair.judgements)
            merge_judgement(&row, &comparison->columns[i].pair);
    row.rank = rank_of(row.worst->verdict, row.is_promoted ? IMPORTANCE_NORMAL : series->metric->importance);
    row.distance = judgement_distance(row.worst);
    return row;
}

int compare_rows_worst_first(const struct comparison_row *left, const struct comparison_row *right)
{
    int sign = COMPARE(left->rank, right->rank);
    sign = sign ? sign : COMPARE(right->distance, left->distance);
    return sign ? sign : COMPARE(left->series, right->series);
}
