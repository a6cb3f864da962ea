#include "src/analysis/compare/gate_outcome.h"

#include <math.h>

#include "src/analysis/rules/paired.h"
#include "src/model/paired_run.h"

const char *const gate_result_names[GATE_RESULT_COUNT] = {"passed", "failed", "undecided"};

static bool shift_trips_gate(const struct gate *gate, const struct summary_shift *shift)
{
    return shift && shift->is_alarm && gate->fail_on & VERDICT_BIT(shift->shift->verdict);
}

static void add_shifts(struct arena *arena, const struct gate *gate, const struct verdict_summary *summary,
                       struct gate_outcome *outcome)
{
    for (size_t i = 0; i < summary->shifts.count; i++) {
        const struct summary_shift *shift = &summary->shifts.items[i];
        outcome->shifts[shift->shift->verdict] += shift->is_alarm;
        if (shift_trips_gate(gate, shift))
            *PUSH(arena, &outcome->causes) = (struct gate_cause){summary, .shift = shift};
    }
}

/* Makes each selected row with one of the gate's verdicts a cause, or counts it as exempt. */
static void add_rows(struct arena *arena, const struct gate *gate, const struct verdict_summary *summary,
                     struct gate_outcome *outcome)
{
    const struct comparison_rows *rows = &summary->column->rows;
    for (const struct comparison_row *row = rows->items; row < rows->items + rows->count; row++) {
        if (!(gate->fail_on & VERDICT_BIT(row->judgement->verdict)) || row->is_elsewhere ||
            !selection_matches(gate->selection, row->series->test, row->series->metric))
            continue;
        if (row_is_hidden(row, gate->selection))
            outcome->exempt_rows[row->series->metric->is_muted ? EXEMPT_MUTED : EXEMPT_MINOR]++;
        else if (row_is_expected(row))
            outcome->exempt_rows[EXEMPT_EXPECTED]++;
        else if (!shift_trips_gate(gate, summary_shift_of(summary, row)))
            *PUSH(arena, &outcome->causes) = (struct gate_cause){summary, .row = row};
    }
}

static double unsure_bound(const struct gate *gate, const struct verdict_summary *summary)
{
    const struct comparison_rows *rows = &summary->column->rows;
    double bound = 0;
    for (const struct comparison_row *row = rows->items; row < rows->items + rows->count; row++) {
        const struct judgement *judgement = row->judgement;
        const double sign = metric_worse_sign(row->series->metric);
        if (judgement->pairs && judgement->verdict == VERDICT_UNSURE &&
            !row_is_hidden(row, gate->selection) && !row_is_expected(row) &&
            selection_matches(gate->selection, row->series->test, row->series->metric))
            bound = fmax(bound, fmax(sign * judgement->low, sign * judgement->high));
    }
    return bound;
}

static void add_failures(const struct verdict_summary *summary, struct gate_outcome *outcome)
{
    const struct run_set *run_sets = summary->comparison->run_sets;
    if (!run_sets_paired_run(run_sets[CURRENT], run_sets[summary->against]))
        return;
    const struct paired_run *current = run_set_runs(run_sets[CURRENT]).first->paired;
    const size_t only_reference = run_set_runs(run_sets[summary->against]).first->paired->failures;
    const enum verdict verdict = judge_failures(only_reference, current->failures, current->tested_rows);
    if (verdict != VERDICT_UNCHANGED && outcome->failures.verdict != VERDICT_FAILED)
        outcome->failures = (struct gate_failures){current->failures, verdict};
}

static void set_result(struct arena *arena, const struct gate *gate,
                       const struct verdict_summaries *summaries, struct gate_outcome *outcome)
{
    const struct gate_failures *failures = &outcome->failures;
    const bool counts_failures = gate->fail_on & VERDICT_BIT(VERDICT_FAILED);
    outcome->is_tripped = outcome->causes.count || (counts_failures && failures->verdict == VERDICT_FAILED);
    if (!gate_check_evidence(arena, gate, summaries, &outcome->notices, &outcome->refusal)) {
        outcome->result = GATE_UNDECIDED;
    } else if (outcome->is_tripped) {
        outcome->result = GATE_FAILED;
    } else if (counts_failures && failures->verdict == VERDICT_UNSURE) {
        outcome->result = GATE_UNDECIDED;
        (void)FAIL(&outcome->refusal, NOWHERE,
                   "only the new side failed in %zu pair%s, too few to tell whether it fails more often",
                   failures->only_current, plural(failures->only_current));
    }
}

static enum verdict cause_verdict(const struct gate_cause *cause)
{
    return cause->row ? cause->row->judgement->verdict : cause->shift->shift->verdict;
}

static double cause_distance(const struct gate_cause *cause)
{
    return cause->row ? judgement_distance(cause->row->judgement) : INFINITY;
}

/* By verdict; then shifts before rows, and larger changes first; then by machine and name. */
static int compare_causes(const void *a, const void *b)
{
    const struct gate_cause *left = a, *right = b;
    int sign = COMPARE(cause_verdict(left), cause_verdict(right));
    sign = sign ? sign : COMPARE(!left->shift, !right->shift);
    sign = sign ? sign : COMPARE(cause_distance(right), cause_distance(left));
    sign = sign ? sign : COMPARE(left->summary, right->summary);
    return sign ? sign : left->row ? COMPARE(left->row, right->row) : COMPARE(left->shift, right->shift);
}

struct gate_outcome gate_decide(struct arena *arena, const struct gate *gate,
                                const struct verdict_summaries *summaries)
{
    struct gate_outcome outcome = {.failures.verdict = VERDICT_UNCHANGED};
    for (const struct verdict_summary *summary = summaries->items;
         summary < summaries->items + summaries->count; summary++) {
        if (summary->against != gate->against)
            outcome.exempt_rows[EXEMPT_OTHER_REFERENCE] += tally_count(&summary->tally, gate->fail_on);
        if (!gate_applies_to(gate, summary))
            continue;
        for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
            outcome.rows[verdict] += summary->alarms[verdict];
        outcome.has_pairs = outcome.has_pairs || comparison_paired_run(summary->comparison);
        outcome.unsure_bound = fmax(outcome.unsure_bound, unsure_bound(gate, summary));
        add_failures(summary, &outcome);
        add_shifts(arena, gate, summary, &outcome);
        add_rows(arena, gate, summary, &outcome);
    }
    sort_items(outcome.causes.items, outcome.causes.count, sizeof *outcome.causes.items, compare_causes);
    set_result(arena, gate, summaries, &outcome);
    return outcome;
}
