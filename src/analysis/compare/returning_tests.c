#include "src/analysis/compare/returning_tests.h"

#include <math.h>

#include "src/analysis/compare/judged_pair.h"
#include "src/analysis/compare/summary.h"
#include "src/analysis/reason.h"

/* The last order of a series, or its last run if that is in previous's own order. Empty unless the series is
 * returning. */
static struct run_set last_order_of(const struct comparison *report, size_t index)
{
    const struct series_table *table = &report->series_table;
    const struct judgement *judgement = &report->columns[PREVIOUS].pair.judgements[index];
    if ((judgement->verdict != VERDICT_ADDED && judgement->verdict != VERDICT_FIXED) ||
        isnan(judgement->current))
        return (struct run_set){0};
    const struct run_set previous = report->run_sets[PREVIOUS];
    for (const struct run_entry *end = run_set_runs(previous).first; end > table->recent.first; end--) {
        const struct run_entry *run = end - 1;
        if (series_is_in_run(table, &table->series.items[index], run))
            return (struct run_set){run->order, run->order == previous.order ? run->number : 0};
    }
    return (struct run_set){0};
}

static bool may_have_returning_tests(const struct comparison *report)
{
    const struct run_set previous = report->run_sets[PREVIOUS];
    return comparison_rule(report)->judges_returning_tests && comparison_names_roles(report) &&
           previous.order && previous.order->machine == report->machine &&
           run_set_runs(previous).end <= run_set_runs(report->run_sets[CURRENT]).first;
}

struct run_sets last_orders_of_returning_tests(struct arena *arena, const struct comparison *report)
{
    struct run_sets orders = {0};
    const size_t count = may_have_returning_tests(report) ? report->series_table.series.count : 0;
    for (size_t i = 0; i < count; i++) {
        const struct run_set last = last_order_of(report, i);
        bool is_new = last.order != NULL;
        for (size_t known = 0; is_new && known < orders.count; known++)
            is_new = !run_sets_equal(orders.items[known], last);
        if (is_new)
            *PUSH(arena, &orders) = last;
    }
    return orders;
}

/* The judgement at an index of the pair, as a report shows it. The report has no line for the pair's shifts.
 */
static struct judgement judgement_for_report(struct arena *arena, const struct judged_pair *judged,
                                             size_t index)
{
    const struct series_table *table = judged->pair.series_table;
    struct earlier_reference *earlier = NEW(arena, struct earlier_reference, 1);
    *earlier = (struct earlier_reference){table->run_sets[1], run_set_label(arena, table->run_sets[1]),
                                          measurement_sample_count(table->series.items[index].sides[1])};
    struct judgement judgement = copy_judgement(arena, judged->pair.judgements[index]);
    judgement.earlier_reference = earlier;
    judgement.is_shifted = false;
    judgement.note = arena_printf(arena, "against %s%s%s", earlier->label, judgement.note ? ", " : "",
                                  judgement.note ? judgement.note : "");
    return judgement;
}

/* Whether a verdict against the last order replaces the `added` or `fixed` against previous. */
static bool replaces(enum verdict against_last, enum verdict against_previous)
{
    if (against_previous == VERDICT_FIXED || against_last == VERDICT_FIXED)
        return VERDICT_BIT(against_last) & WORSE_VERDICTS;
    return !(VERDICT_BIT(against_last) & ONE_SIDED_VERDICTS);
}

void judge_returning_tests(struct arena *arena, struct comparison *report, const struct series_table *table)
{
    struct arena scratch = {0};
    const struct judged_pair judged = judge_pair_table(&scratch, &report->criteria, table);
    struct judgement *judgements = report->columns[PREVIOUS].pair.judgements;
    for (size_t i = 0; i < report->series_table.series.count; i++) {
        if (!run_sets_equal(last_order_of(report, i), table->run_sets[1]))
            continue;
        const size_t found =
            judged_pair_find(&judged, &report->series_table.series.items[i], CURRENT, PREVIOUS);
        if (found != SIZE_MAX && replaces(judged.pair.judgements[found].verdict, judgements[i].verdict))
            judgements[i] = judgement_for_report(arena, &judged, found);
    }
    arena_release(&scratch);
}
