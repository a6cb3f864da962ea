#include "src/analysis/compare/gate.h"

#include <math.h>

#define FAILURE_VERDICTS \
    (VERDICT_BIT(VERDICT_FAILED) | VERDICT_BIT(VERDICT_FAILING) | VERDICT_BIT(VERDICT_FIXED))

bool gate_applies_to(const struct gate *gate, const struct verdict_summary *summary)
{
    const struct run_set *run_sets = summary->comparison->run_sets;
    return summary->against == gate->against && run_sets[summary->against].order &&
           !run_sets_equal(run_sets[summary->against], run_sets[CURRENT]);
}

bool gate_is_tripped_by(const struct gate *gate, const struct comparison_row *row)
{
    return row->column->pair.reference == gate->against && gate->fail_on & VERDICT_BIT(row->worst->verdict) &&
           !row_is_hidden(row, gate->selection) && !row_is_expected(row);
}

/* Whether the row gives the gate evidence. A test that failed on either side has no values to compare, so it
 * counts only for a gate on failures; a test that is still failing, only for a gate on `failing`. */
static bool gives_evidence(const struct gate *gate, const struct comparison_row *row)
{
    const enum verdict verdict = row->judgement->verdict;
    if (VERDICT_BIT(verdict) & FAILURE_VERDICTS)
        return gate->fail_on & (verdict == VERDICT_FAILING ? VERDICT_BIT(VERDICT_FAILING) : FAILURE_VERDICTS);
    return !(VERDICT_BIT(verdict) & ONE_SIDED_VERDICTS);
}

struct coverage {
    size_t selected, compared;
};

/* Counts the selected rows, and those of them that give evidence; with a `run`, only rows that the run has
 * values for. Muted rows count only if there are no others, and minor rows only if --metric names them. */
static struct coverage count_coverage(const struct gate *gate, const struct verdict_summary *summary,
                                      const struct run_entry *run)
{
    const struct comparison_rows *rows = &summary->column->rows;
    const struct series_table *table = &summary->comparison->series_table;
    const bool is_of_run = run && series_table_run_index(table, run) != SIZE_MAX;
    struct coverage muted = {0}, others = {0};
    for (const struct comparison_row *row = rows->items; row < rows->items + rows->count; row++) {
        const struct series *series = row->series;
        const bool is_muted = series->metric->is_muted;
        if (row->is_elsewhere || !selection_matches(gate->selection, series->test, series->metric) ||
            (!is_muted && row_is_hidden(row, gate->selection)) ||
            (is_of_run && !series_is_in_run(table, series, run)))
            continue;
        struct coverage *coverage = is_muted ? &muted : &others;
        coverage->selected++;
        coverage->compared += gives_evidence(gate, row);
    }
    return others.selected ? others : muted;
}

/* Whether the gate applies to the summary, and that either trips the gate or has a row that gives evidence.
 * If `run` is not NULL and has any selected row, the evidence must be in one of that run's rows. */
static bool has_verdict(const struct gate *gate, const struct verdict_summary *summary,
                        const struct run_entry *run)
{
    if (!gate_applies_to(gate, summary))
        return false;
    if (count_verdicts(summary->alarms, gate->fail_on))
        return true;
    const struct coverage of_run = count_coverage(gate, summary, run);
    return (of_run.selected ? of_run : count_coverage(gate, summary, NULL)).compared > 0;
}

/* Whether the summary stands for its report in the check for evidence. Each report has one such summary:
 * against the gate's reference, or else its only summary. --filter and --metric take a report out of review
 * by selecting none of its rows. */
static bool is_under_review(const struct gate *gate, const struct verdict_summary *summary)
{
    const struct selection *selection = gate->selection;
    const bool is_narrowed = selection->metrics.count || (selection->filter && selection->filter->text);
    return (summary->against == gate->against || !summary->comparison->run_sets[gate->against].order) &&
           (!is_narrowed || count_coverage(gate, summary, NULL).selected);
}

/* For the columns of `compare`: fails if no test was compared, or a machine is unpaired without --machine. */
static bool check_columns(const struct gate *gate, const struct verdict_summary *summary, struct diag *diag)
{
    const struct comparison *report = summary->comparison;
    if (report->machine->unpaired_machine && !gate->are_machines_stated)
        return FAIL(
            diag, NOWHERE,
            "the first column has no machine to compare %s with; choose the machines to judge with --machine",
            report->machine->unpaired_machine);
    return has_verdict(gate, summary, NULL) ||
           FAIL(diag, NOWHERE, "no test has results in both %s and %s, so nothing was compared on %s",
                report->run_sets[CURRENT].order->label,
                gate->against == PREVIOUS ? report->run_sets[PREVIOUS].order->label : "a baseline",
                report->machine->name);
}

/* Whether the run, which is of the current order, has a selected, unmuted series that older orders have. */
static bool has_older_values(const struct gate *gate, const struct verdict_summary *summary,
                             const struct run_entry *run)
{
    const struct series_table *table = &summary->comparison->series_table;
    const size_t older_runs = series_table_centres_before(table, (struct run_set){run->order, 0});
    for (size_t i = 0; i < table->series.count; i++) {
        const struct series *series = &table->series.items[i];
        if (!series_is_in_run(table, series, run) || series->metric->is_muted ||
            !selection_matches(gate->selection, series->test, series->metric))
            continue;
        for (size_t earlier = 0; earlier < older_runs; earlier++)
            if (!isnan(series->centres[earlier]))
                return true;
    }
    return false;
}

/* A run of the current order whose tests were measured before, but not at the reference; NULL if none. */
static const struct run_entry *find_run_without_reference(const struct gate *gate,
                                                          const struct verdict_summary *summary)
{
    const struct run_set current = summary->comparison->run_sets[CURRENT];
    const struct run_range runs = run_set_runs(current);
    for (const struct run_entry *run = runs.first; run != runs.end; run++)
        if (run_set_uses(current, run) && !has_verdict(gate, summary, run) &&
            has_older_values(gate, summary, run))
            return run;
    return NULL;
}

/* Whether the gate has a verdict on current's latest run. The files of one folder are equally recent, so any
 * of them may stand for that run. */
static bool is_latest_run_judged(const struct gate *gate, const struct verdict_summary *summary)
{
    const struct run_set current = summary->comparison->run_sets[CURRENT];
    const struct run_entry *latest = latest_run(&gate->sequence, current);
    const struct run_range runs = run_set_runs(current);
    for (const struct run_entry *run = runs.first; run != runs.end; run++)
        if (run_set_uses(current, run) && compare_recency(&gate->sequence, run, latest) >= 0 &&
            has_verdict(gate, summary, run))
            return true;
    return false;
}

/* Fails if a report on a history leaves its latest run unjudged, or a run whose tests have older values. */
static bool check_history(const struct gate *gate, const struct verdict_summary *summary, struct diag *diag)
{
    const char *machine = summary->comparison->machine->name, *role = role_names[gate->against];
    const char *current = summary->comparison->columns[CURRENT].label;
    const struct run_entry *run =
        gate_applies_to(gate, summary) ? find_run_without_reference(gate, summary) : NULL;
    if (run)
        return FAIL(
            diag, NOWHERE,
            "the tests in %s have no results on %s at the %s order, %s; choose another order with --%s",
            run->source, machine, role, summary->column->label, role);
    if (!gate_applies_to(gate, summary))
        return FAIL(diag, NOWHERE, "there is no %s order on %s to compare order %s with", role, machine,
                    current);
    return is_latest_run_judged(gate, summary) ||
           FAIL(diag, NOWHERE,
                "no test in the latest run on %s has results at both order %s and the %s order, %s", machine,
                current, role, summary->column->label);
}

/* Fails if a counted row has too few pairs to have tripped the gate, or to settle what looks like a large
 * regression, unless another row does trip the gate. */
static bool check_pair_counts(const struct gate *gate, const struct verdict_summary *summary,
                              struct diag *diag)
{
    const struct comparison_rows *rows = &summary->column->rows;
    if (count_verdicts(summary->alarms, gate->fail_on))
        return true;
    for (const struct comparison_row *row = rows->items; row < rows->items + rows->count; row++) {
        const struct series *series = row->series;
        const size_t pairs = row->judgement->pairs;
        if (row_is_hidden(row, gate->selection) || row_is_expected(row) ||
            !selection_matches(gate->selection, series->test, series->metric))
            continue;
        if (row->judgement->lacks_pairs)
            return FAIL(diag, NOWHERE, "%s (%s) has %zu pair%s, too few to show any change", series->test,
                        series->metric->title, pairs, plural(pairs));
        if (gate->fail_on & VERDICT_BIT(VERDICT_REGRESSED) && row->judgement->may_be_large_regression)
            return FAIL(diag, NOWHERE, "%s (%s) is at %s, and still unsure after %zu pairs", series->test,
                        series->metric->title,
                        isnan(row->judgement->change) ? "a change from 0"
                                                      : percent_text(row->judgement->change, true).text,
                        pairs);
    }
    return true;
}

/* Without --current, adds a notice if the latest run is not at the judged order, as in a bisection. */
static void warn_if_latest_run_is_elsewhere(struct arena *arena, const struct gate *gate,
                                            const struct comparison *report, struct texts *notices)
{
    const struct machine *machine = report->machine;
    const struct run_entry *judged = latest_run(&gate->sequence, report->run_sets[CURRENT]), *latest = judged;
    for (const struct run_entry *run = machine->runs; run < machine->runs + machine->run_count; run++)
        if (!run->is_excluded && (gate->is_from_cache || run->time != NO_TIME) &&
            compare_recency(&gate->sequence, run, latest) > 0)
            latest = run;
    if (latest->order != judged->order && !gate->is_current_stated)
        *PUSH(arena, notices) = arena_printf(
            arena,
            "--fail-on judged %s, the newest order of %s, but the latest run is at %s; --current judges that",
            judged->order->label, machine->name, latest->order->label);
}

bool gate_check_evidence(struct arena *arena, const struct gate *gate,
                         const struct verdict_summaries *summaries, struct texts *notices, struct diag *diag)
{
    struct verdict_summaries reviewed = {0};
    if (gate->obstacle)
        return FAIL(diag, NOWHERE, "%s", gate->obstacle);
    for (size_t i = 0; i < summaries->count; i++)
        if (is_under_review(gate, &summaries->items[i]))
            *PUSH(arena, &reviewed) = summaries->items[i];
    if (!reviewed.count)
        return FAIL(diag, NOWHERE, "no test matches --filter and --metric");
    for (size_t i = 0; i < reviewed.count; i++) {
        const struct verdict_summary *summary = &reviewed.items[i];
        if (!check_pair_counts(gate, summary, diag))
            return false;
        if (!comparison_names_roles(summary->comparison)) {
            if (!check_columns(gate, summary, diag))
                return false;
        } else if (has_newest_results(&gate->sequence, &reviewed, summary->comparison)) {
            if (!check_history(gate, summary, diag))
                return false;
            warn_if_latest_run_is_elsewhere(arena, gate, summary->comparison, notices);
        }
    }
    return true;
}
