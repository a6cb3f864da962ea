/* Ranking, folding and gating, on verdicts that the names of the tests dictate. */
#include <math.h>
#include <string.h>

#include "tests/support/scratch.h"
#include "ui/views/report/gate.h"
#include "ui/views/report/totals.h"
#include "ui/workspace/comparisons.h"
#include "ui/workspace/open.h"

static struct workspace workspace;

static void tear_down(void)
{
    workspace_close(&workspace);
    scratch_close();
}

TestSuite(summary, .init = scratch_open, .fini = tear_down, .timeout = TEST_TIMEOUT_SECONDS);

static enum verdict shift_verdict = VERDICT_REGRESSED;

/* A current value of N gives the verdict with the number N, and a test named "shifted…" moved with a shift.
 */
static void judge_by_value(const struct criteria *criteria, struct column_pair *pair)
{
    for (size_t i = 0; i < pair->series_table->series.count; i++) {
        const struct series *series = &pair->series_table->series.items[i];
        const double value = side_value(criteria, series->sides[pair->current], NULL);
        const bool is_shifted = starts_with(series->test, "shifted");
        pair->judgements[i] = (struct judgement){
            (enum verdict)value, 1, 1.1, 0.1, 0.01, 0.03, "Dictated.", .is_shifted = is_shifted};
        if (is_shifted && !pair->shifts.count)
            *PUSH(pair->arena, &pair->shifts) =
                (struct shift){series->metric, shift_verdict, 0.1, NAN, 9, false};
    }
}

static const struct rule dictated_rule = {"dictated", AGGREGATE_MEDIAN, 0.02, 0.02, .judge = judge_by_value};

struct dictated_row {
    const char *test, *metric, *standing;
    enum verdict verdict;
};

static bool is_never_cancelled(void)
{
    return false;
}

/* A report on the rows, which end with a NULL test. */
static const struct comparison *report_on(const struct dictated_row *rows)
{
    static const struct workspace_listener listener = {.is_cancelled = is_never_cancelled};
    static const char *path = "rows.csv";
    const char *text = "order,test,metric,value,unit,standing\n";
    for (const struct dictated_row *row = rows; row->test; row++)
        for (int order = 1; order <= 2; order++)
            text = arena_printf(&scratch, "%s%d,%s,%s,%u,s,%s\n", text, order, row->test, row->metric,
                                row->verdict, row->standing);
    write_file(path, text);
    struct diag diag = {0};
    workspace.listener = &listener;
    cr_assert(workspace_open(&workspace, &(struct input_spec){.paths = {&path, 1, 1}}, &diag), "%s",
              diag.text);
    const struct criteria criteria = rule_defaults(&dictated_rule);
    const struct comparison *report =
        read_report(workspace.db, &scratch, workspace.machines.items[0],
                    (const struct run_set[ROLE_COUNT]){0}, &criteria, (struct texts){0}, false, &diag);
    cr_assert(report, "%s", diag.text);
    return report;
}

static const struct selection everything;

static struct verdict_summary summarise(const struct comparison *report, uint32_t verdict_set)
{
    return summarise_column(&scratch, report, PREVIOUS, &everything, verdict_set);
}

static const char *listed_rows(const struct comparison *report, uint32_t verdict_set)
{
    const struct verdict_summary summary = summarise(report, verdict_set);
    struct texts names = {0};
    for (size_t i = 0; i < summary.rows.count; i++) {
        const struct series *series = ((const struct comparison_row *)summary.rows.items[i])->series;
        *PUSH(&scratch, &names) = arena_printf(&scratch, "%s:%s", series->test, series->metric->name);
    }
    return texts_join(&scratch, &names, " ");
}

static const char *line_text(struct styled_line line)
{
    struct texts parts = {0};
    for (size_t i = 0; i < line.count; i++)
        *PUSH(&scratch, &parts) = line.items[i].text;
    return texts_join(&scratch, &parts, " ");
}

/* The gate's line, and a line for each cause. */
static const char *gate_text(const struct comparison *report, uint32_t fail_on)
{
    static const struct texts no_paths;
    struct verdict_summary summary = summarise(report, NOTABLE_VERDICTS);
    const struct gate gate = {fail_on, PREVIOUS, &everything, .sequence.paths = &no_paths};
    const struct gate_outcome outcome =
        gate_decide(&scratch, &gate, &(struct verdict_summaries){&summary, 1, 1});
    const char *text = line_text(gate_line(&scratch, &gate, &outcome));
    for (size_t i = 0; i < outcome.causes.count; i++)
        text = arena_printf(&scratch, "%s\n%s", text,
                            line_text(gate_cause_line(&scratch, &outcome.causes.items[i], false)));
    return text;
}

Test(summary, failed_regressed_and_likely_rows_lead_whatever_their_metric)
{
    const struct comparison *report =
        report_on((const struct dictated_row[]){{"a", "time", "headline", VERDICT_UNSURE},
                                                {"a", "load", "", VERDICT_LIKELY},
                                                {"b", "time", "headline", VERDICT_LIKELY},
                                                {"b", "load", "", VERDICT_REGRESSED},
                                                {"c", "time", "headline", VERDICT_REGRESSED},
                                                {"c", "load", "", VERDICT_IMPROVED},
                                                {"d", "load", "", VERDICT_FAILED},
                                                {0}});
    expect_text(listed_rows(report, NOTABLE_VERDICTS), "d:load c:time b:load b:time a:load a:time c:load");
}

Test(summary, cpu_time_counts_where_it_is_worse_than_the_wall_time)
{
    const struct comparison *report =
        report_on((const struct dictated_row[]){{"a", "real_time", "headline", VERDICT_UNCHANGED},
                                                {"a", "cpu_time", "minor", VERDICT_LIKELY},
                                                {"b", "real_time", "headline", VERDICT_LIKELY},
                                                {"b", "cpu_time", "minor", VERDICT_REGRESSED},
                                                {"c", "real_time", "headline", VERDICT_REGRESSED},
                                                {"c", "cpu_time", "minor", VERDICT_REGRESSED},
                                                {"d", "real_time", "headline", VERDICT_UNCHANGED},
                                                {"d", "cpu_time", "minor", VERDICT_IMPROVED},
                                                {"d", "detail", "minor", VERDICT_LIKELY},
                                                {0}});
    const struct verdict_summary summary = summarise(report, NOTABLE_VERDICTS);
    expect_text(listed_rows(report, NOTABLE_VERDICTS), "c:real_time b:cpu_time b:real_time a:cpu_time");
    expect_text(line_text(verdict_line(&scratch, &summary, NOTABLE_VERDICTS)),
                "▲ 2 regressed △ 2 likely 2 unchanged 3 in secondary metrics (2 worse)");
    expect_no_part(line_text(geomean_line(&scratch, &summary.tally)), "cpu_time");
    expect_part(gate_text(report, VERDICT_BIT(VERDICT_REGRESSED)),
                "Gate failed: 2 regressed. Not counted: 1 in secondary metrics.\n▲ b (cpu_time)");
}

Test(summary, a_likely_row_is_mentioned_by_a_passed_gate_and_trips_the_sensitive_gate)
{
    const struct comparison *report = report_on((const struct dictated_row[]){
        {"a", "time", "", VERDICT_LIKELY}, {"b", "time", "", VERDICT_UNCHANGED}, {0}});
    expect_text(gate_text(report, VERDICT_BIT(VERDICT_REGRESSED)),
                "Gate passed: no test regressed. △ 1 likely. --fail-on regressed,likely would stop that.");
    expect_text(gate_text(report, WORSE_VERDICTS),
                "Gate failed: 1 likely.\n△ a (time) likely. +10% (limit 3.0%). Dictated.");
}

static const struct comparison *report_with_shift(enum verdict of_shift, enum verdict of_rows)
{
    shift_verdict = of_shift;
    return report_on((const struct dictated_row[]){{"shifted1", "time", "", of_rows},
                                                   {"shifted2", "time", "", of_rows},
                                                   {"shifted3", "time", "", of_rows},
                                                   {"shifted4", "time", "", of_rows},
                                                   {"alone", "time", "", VERDICT_REGRESSED},
                                                   {"calm", "time", "", VERDICT_UNCHANGED},
                                                   {0}});
}

Test(summary, a_shift_stands_for_the_rows_that_only_moved_with_it)
{
    const struct comparison *report = report_with_shift(VERDICT_REGRESSED, VERDICT_REGRESSED);
    const struct verdict_summary summary = summarise(report, NOTABLE_VERDICTS);
    expect_text(listed_rows(report, NOTABLE_VERDICTS), "alone:time");
    cr_expect_eq(summarise(report, NOTABLE_AND_SHIFTED_ROWS).rows.count, 5);
    cr_expect_eq(summarise(report, VERDICT_BIT(VERDICT_REGRESSED)).rows.count, 5);
    expect_part(line_text(shift_line(&scratch, summary.shifts.items, "how")),
                "the median of 9 tests. This line stands for 4 rows (how).");
    const char *text = gate_text(report, VERDICT_BIT(VERDICT_REGRESSED));
    expect_part(text, "Gate failed: 5 regressed, 1 shift of the whole run.\n▲ The whole run regressed: time");
    expect_part(text, "\n▲ alone (time) regressed");
    expect_no_part(text, "shifted1");
}

Test(summary, a_likely_shift_trips_only_the_sensitive_gate)
{
    const struct comparison *report = report_with_shift(VERDICT_LIKELY, VERDICT_UNSURE);
    expect_no_part(gate_text(report, VERDICT_BIT(VERDICT_REGRESSED)), "whole run");
    expect_part(gate_text(report, VERDICT_BIT(VERDICT_LIKELY)),
                "Gate failed: 1 shift of the whole run.\n△ The whole run is likely worse: time +10%");
    expect_part(gate_text(report, VERDICT_BIT(VERDICT_FAILED)),
                "Gate passed: no test failed. △ 1 shift of the whole run. --fail-on failed,likely");
    expect_part(gate_text(report, VERDICT_BIT(VERDICT_UNSURE)), "\n? shifted1 (time) unsure");
}
