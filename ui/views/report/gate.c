#include "ui/views/report/gate.h"

#include <math.h>

#include "src/analysis/compare/report.h"
#include "src/base/units.h"
#include "ui/views/report/columns.h"
#include "ui/views/report/totals.h"

/* "2 regressed, 1 likely, 1 shift of the whole run": the outcome's rows, shifts and failures with those
 * verdicts. */
static const char *counts_text(struct arena *arena, const struct gate_outcome *outcome, uint32_t verdict_set)
{
    struct texts parts = {0};
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (verdict_set & VERDICT_BIT(verdict) && outcome->rows[verdict])
            *PUSH(arena, &parts) =
                arena_printf(arena, "%zu %s", outcome->rows[verdict], verdict_names[verdict]);
    const size_t shifts = count_verdicts(outcome->shifts, verdict_set);
    if (shifts)
        *PUSH(arena, &parts) = arena_printf(arena, "%zu shift%s of the whole run", shifts, plural(shifts));
    const struct gate_failures *failures = &outcome->failures;
    if (verdict_set & VERDICT_BIT(VERDICT_FAILED) && failures->verdict != VERDICT_UNCHANGED)
        *PUSH(arena, &parts) = arena_printf(arena, "%zu pair%s in which only the new side failed",
                                            failures->only_current, plural(failures->only_current));
    return texts_join(arena, &parts, ", ");
}

const char *gate_findings_text(struct arena *arena, const struct gate *gate,
                               const struct gate_outcome *outcome)
{
    return counts_text(arena, outcome, gate->fail_on);
}

/* The argument of --fail-on for those verdicts. */
static const char *verdicts_text(struct arena *arena, uint32_t verdict_set)
{
    struct texts names = {0};
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (verdict_set & VERDICT_BIT(verdict))
            *PUSH(arena, &names) = verdict_names[verdict];
    return texts_join(arena, &names, ",");
}

/* What a test with one of the verdicts would have done: "failed, regressed or is still failing". */
static const char *predicates_text(struct arena *arena, uint32_t verdict_set)
{
    static const char *const predicates[VERDICT_COUNT] = {
        /* NULL where the verdict's name is a verb */
        [VERDICT_LIKELY] = "is likely to have regressed",
        [VERDICT_SUSPECT] = "is suspect",
        [VERDICT_INCOMPARABLE] = "is incomparable",
        [VERDICT_FIXED] = "was fixed",
        [VERDICT_UNSURE] = "is unsure",
        [VERDICT_FAILING] = "is still failing",
        [VERDICT_SKIPPED] = "was skipped",
        [VERDICT_REMOVED] = "was removed",
        [VERDICT_ADDED] = "was added",
        [VERDICT_UNCHANGED] = "is unchanged",
    };
    struct texts parts = {0};
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (verdict_set & VERDICT_BIT(verdict))
            *PUSH(arena, &parts) = predicates[verdict] ? predicates[verdict] : verdict_names[verdict];
    if (parts.count < 2)
        return texts_join(arena, &parts, "");
    const char *last = parts.items[--parts.count];
    return arena_printf(arena, "%s or %s", texts_join(arena, &parts, ", "), last);
}

static const char *reason_text(struct arena *arena, const struct gate *gate,
                               const struct gate_outcome *outcome)
{
    if (outcome->result == GATE_UNDECIDED)
        return outcome->refusal.text;
    const char *against = gate->against == BASELINE ? " against baseline" : "";
    if (outcome->result == GATE_FAILED)
        return arena_printf(arena, "%s%s", gate_findings_text(arena, gate, outcome), against);
    return arena_printf(arena, "no test %s%s", predicates_text(arena, gate->fail_on), against);
}

/* Explains the rows that have one of the gate's verdicts in the table, and yet do not trip it. */
static void add_exemptions(struct arena *arena, struct styled_line *line, const struct gate *gate,
                           const struct gate_outcome *outcome)
{
    const char *const names[EXEMPTION_COUNT] = {
        [EXEMPT_EXPECTED] = "expected",
        [EXEMPT_MINOR] = "in secondary metrics",
        [EXEMPT_MUTED] = "muted",
        [EXEMPT_OTHER_REFERENCE] =
            arena_printf(arena, "against %s (see --against)", role_names[other_reference(gate->against)])};
    struct texts parts = {0};
    for (size_t i = 0; i < EXEMPTION_COUNT; i++)
        if (outcome->exempt_rows[i])
            *PUSH(arena, &parts) = arena_printf(arena, "%zu %s", outcome->exempt_rows[i], names[i]);
    if (parts.count)
        styled_line_add(arena, line, STYLE_FAINT, "Not counted: %s.", texts_join(arena, &parts, ", "));
}

/* Names what a gate has passed although a reader would want to know, and the gate that would stop it. */
static void add_passed_findings(struct arena *arena, struct styled_line *line, const struct gate *gate,
                                const struct gate_outcome *outcome)
{
    const enum verdict verdicts[] = {VERDICT_FAILED, VERDICT_REMOVED,
                                     outcome->has_pairs ? VERDICT_UNSURE : VERDICT_LIKELY};
    uint32_t stricter = gate->fail_on;
    for (size_t i = 0; i < COUNT_OF(verdicts); i++) {
        const struct verdict_look *look = &verdict_looks[verdicts[i]];
        const char *counts = counts_text(arena, outcome, VERDICT_BIT(verdicts[i]));
        if (!*counts)
            continue;
        const char *bound = verdicts[i] == VERDICT_UNSURE && outcome->unsure_bound > 0
                                ? arena_printf(arena, ", perhaps up to %s worse",
                                               percent_text(outcome->unsure_bound, false).text)
                                : "";
        styled_line_add(arena, line, look->style, "%s %s%s.", look->sign, counts, bound);
        stricter |= VERDICT_BIT(verdicts[i]);
    }
    if (stricter != gate->fail_on)
        styled_line_add(arena, line, STYLE_PLAIN, "--fail-on %s would stop that.",
                        verdicts_text(arena, stricter));
}

struct styled_line gate_line(struct arena *arena, const struct gate *gate, const struct gate_outcome *outcome)
{
    static const uint8_t styles[GATE_RESULT_COUNT] = {
        [GATE_PASSED] = STYLE_GOOD, [GATE_FAILED] = STYLE_BAD, [GATE_UNDECIDED] = STYLE_ODD};
    struct styled_line line = {0};
    const char *reason = reason_text(arena, gate, outcome);
    styled_line_add(arena, &line, styles[outcome->result] | STYLE_BOLD, "Gate %s: %s%s",
                    gate_result_names[outcome->result], reason, ends_with(reason, "?") ? "" : ".");
    if (outcome->result == GATE_PASSED)
        add_passed_findings(arena, &line, gate, outcome);
    add_exemptions(arena, &line, gate, outcome);
    return line;
}

/* "MACHINE@ORDER: ", or the label alone for a column of `compare`. */
static const char *place_text(struct arena *arena, const struct comparison *report)
{
    const char *label = report->columns[CURRENT].label;
    return comparison_names_roles(report) ? arena_printf(arena, "%s@%s: ", report->machine->name, label)
                                          : arena_printf(arena, "%s: ", label);
}

/* A change from 0 has no percentage, so the reason begins with the two values instead. */
static const char *row_reason(struct arena *arena, const struct comparison_row *row)
{
    const struct judgement *judgement = row->judgement;
    const char *reason = reason_with_figures(arena, judgement);
    if (judgement->reference != 0 || !(fabs(judgement->current) > 0) ||
        judgement->verdict == VERDICT_INCOMPARABLE || !isnan(judgement->change))
        return reason;
    return arena_printf(arena, "From 0 to %s. %s",
                        unit_format(judgement->current, row->series->metric->unit).text, reason);
}

struct styled_line gate_cause_line(struct arena *arena, const struct gate_cause *cause, bool with_place)
{
    const struct comparison_row *row = cause->row;
    const struct shift *shift = row ? NULL : cause->shift->shift;
    const struct verdict_look *look = &verdict_looks[row ? row->judgement->verdict : shift->verdict];
    const char *subject =
        row ? arena_printf(arena, "%s (%s) %s.", row->series->test, row->series->metric->title,
                           verdict_names[row->judgement->verdict])
            : arena_printf(arena, "The %s.", shift_text(arena, shift, NULL, shift->metric->title));
    struct styled_line line = {0};
    styled_line_add(arena, &line, look->style, "%s %s%s", look->sign,
                    with_place ? place_text(arena, cause->summary->comparison) : "", subject);
    styled_line_add(arena, &line, STYLE_PLAIN, "%s", row ? row_reason(arena, row) : shift_reason(shift));
    return line;
}
