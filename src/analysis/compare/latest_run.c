#include "src/analysis/compare/latest_run.h"

#include "src/base/intern.h"

/* Whether the user gave the two runs one after the other. The sequence of a file's rows, or of a folder's
 * files, says nothing about time. */
static bool were_given_in_sequence(const struct run_sequence *sequence, const struct run_entry *a,
                                   const struct run_entry *b)
{
    return !text_equal(a->source, b->source) &&
           (sequence->is_import_order || texts_have(sequence->paths, a->source) ||
            texts_have(sequence->paths, b->source));
}

int compare_recency(const struct run_sequence *sequence, const struct run_entry *a, const struct run_entry *b)
{
    const struct machine *left = a->order->machine, *right = b->order->machine;
    if (a->time != NO_TIME && b->time != NO_TIME && a->time != b->time)
        return COMPARE(a->time, b->time);
    if (a->order == b->order && !text_equal(a->source, b->source) && !were_given_in_sequence(sequence, a, b))
        return 0;
    if (left == right || were_given_in_sequence(sequence, a, b))
        return COMPARE(a->id, b->id);
    if (text_equal(a->order->label, b->order->label))
        return text_equal(a->source, b->source) ? 0 : COMPARE(a->id, b->id);
    return left->basis == BY_NUMBER && right->basis == BY_NUMBER
               ? compare_naturally(a->order->label, b->order->label)
               : COMPARE(a->id, b->id);
}

const struct run_entry *latest_run(const struct run_sequence *sequence, struct run_set run_set)
{
    const struct run_range runs = run_set_runs(run_set);
    const struct run_entry *latest = NULL;
    for (const struct run_entry *run = runs.first; run != runs.end; run++)
        if (run_set_uses(run_set, run) && (!latest || compare_recency(sequence, run, latest) > 0))
            latest = run;
    return latest;
}

/* Whether the latest run of `report` is as recent as the `other` run, or at an order of the same label. */
static bool is_at_least_as_new(const struct run_sequence *sequence, const struct comparison *report,
                               const struct run_entry *other)
{
    const struct run_entry *run = latest_run(sequence, report->run_sets[CURRENT]);
    return compare_recency(sequence, run, other) >= 0 || text_equal(run->order->label, other->order->label);
}

static bool has_any_test(const struct comparison *report, const struct interner *tests)
{
    for (size_t i = 0; i < report->series_table.series.count; i++)
        if (intern_find(tests, report->series_table.series.items[i].test) >= 0)
            return true;
    return false;
}

/* Whether the report is the newest of all that have any of its tests, and another of those has a history. */
static bool has_taken_over_tests(const struct run_sequence *sequence,
                                 const struct verdict_summaries *summaries, const struct comparison *report)
{
    struct arena arena = {0};
    struct interner tests = {0};
    for (size_t i = 0; i < report->series_table.series.count; i++)
        intern(&arena, &tests, report->series_table.series.items[i].test);
    bool has_predecessor = false, is_newest = true;
    for (size_t i = 0; is_newest && i < summaries->count; i++) {
        const struct comparison *other = summaries->items[i].comparison;
        if (other == report || !has_any_test(other, &tests))
            continue;
        has_predecessor = has_predecessor || other->run_sets[PREVIOUS].order;
        is_newest = is_at_least_as_new(sequence, report, latest_run(sequence, other->run_sets[CURRENT]));
    }
    arena_release(&arena);
    return has_predecessor && is_newest;
}

bool has_newest_results(const struct run_sequence *sequence, const struct verdict_summaries *summaries,
                        const struct comparison *report)
{
    const struct run_entry *latest = latest_run(sequence, report->run_sets[CURRENT]);
    for (size_t i = 0; i < summaries->count; i++) {
        const struct run_entry *run = latest_run(sequence, summaries->items[i].comparison->run_sets[CURRENT]);
        latest = compare_recency(sequence, run, latest) > 0 ? run : latest;
    }
    return is_at_least_as_new(sequence, report, latest) ||
           (!report->run_sets[PREVIOUS].order && has_taken_over_tests(sequence, summaries, report));
}
