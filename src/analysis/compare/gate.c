#include "src/analysis/compare/gate.h"

#include <math.h>

#include "src/analysis/compare/latest_run.h"
#include "ui/cli/messages.h"

#define FAILURES (VERDICT_BIT(VERDICT_FAILED) | VERDICT_BIT(VERDICT_FAILING) | VERDICT_BIT(VERDICT_FIXED))

static bool is_gated(const struct options *options, const struct report_view *view)
{
    const struct run_set *run_sets = view->report->run_sets;
    return view->against == options->against && run_sets[view->against].order &&
           !run_sets_equal(run_sets[view->against], run_sets[CURRENT]);
}

/* "2 regressed", for each verdict that trips the gate. */
static struct texts find_verdicts(struct job *job, const struct views *views)
{
    struct texts found = {0};
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        size_t count = 0;
        for (const struct report_view *view = views->items; view < views->items + views->count; view++)
            if (is_gated(job->options, view))
                count += view_count(view, job->options->fail_on & VERDICT_BIT(verdict));
        if (count)
            *PUSH(job->arena, &found) = arena_printf(job->arena, "%zu %s", count, verdict_names[verdict]);
    }
    return found;
}

/* A test that failed on either side has no values to compare. That it is fixed tells a gate on failures
 * enough. */
static bool is_compared(const struct options *options, const struct report_row *row)
{
    const enum verdict verdict = row->judgement->verdict;
    if (VERDICT_BIT(verdict) & FAILURES)
        return options->fail_on & (verdict == VERDICT_FAILING ? VERDICT_BIT(VERDICT_FAILING) : FAILURES);
    return !(VERDICT_BIT(verdict) & ONE_SIDED_VERDICTS);
}

struct coverage {
    size_t selected, compared;
};

/* Over the view's selected rows, or with a `run` over those that it has values for. Muted rows count only
 * where there are no others, and minor ones only where --metric names them. */
static struct coverage coverage_of(const struct options *options, const struct report_view *view,
                                   const struct run_entry *run)
{
    const struct report_rows *rows = &view->report->rows[view->against];
    const size_t place = run ? series_table_run_index(&view->report->series_table, run) : SIZE_MAX;
    struct coverage muted = {0}, others = {0};
    for (const struct report_row *row = rows->items; row < rows->items + rows->count; row++) {
        const struct series *series = row->series;
        const bool is_muted = series->metric->is_muted;
        if (row->is_elsewhere || !selection_holds(&options->selection, series->test, series->metric) ||
            (!is_muted && selection_folds(&options->selection, series->metric)) ||
            (place != SIZE_MAX && isnan(series->centres[place])))
            continue;
        struct coverage *coverage = is_muted ? &muted : &others;
        coverage->selected++;
        coverage->compared += is_compared(options, row);
    }
    return others.selected ? others : muted;
}

/* Whether the gate has a verdict on the view's current order, and on its `run`, which may be NULL. */
static bool is_judged(const struct options *options, const struct report_view *view,
                      const struct run_entry *run)
{
    if (!is_gated(options, view))
        return false;
    if (view_count(view, options->fail_on))
        return true;
    const struct coverage of_run = coverage_of(options, view, run);
    return (of_run.selected ? of_run : coverage_of(options, view, NULL)).compared > 0;
}

/* Each report has one such view: that against the gate's reference, or else its only one. --filter and
 * --metric take a report out of review by selecting none of its rows. */
static bool is_under_review(const struct options *options, const struct report_view *view)
{
    const struct selection *selection = &options->selection;
    const bool is_narrowed = selection->metrics.count || (selection->filter && selection->filter->text);
    return (view->against == options->against || !view->report->run_sets[options->against].order) &&
           (!is_narrowed || coverage_of(options, view, NULL).selected);
}

static bool check_column(const struct options *options, const struct report_view *view, struct diag *diag)
{
    const struct report *report = view->report;
    if (report->machine->unpaired && !options->machines.count)
        return FAIL(
            diag, NOWHERE,
            "--fail-on has nothing to judge on %s: the first column has no machine to compare it with; "
            "--machine chooses among the others",
            report->machine->unpaired);
    return is_judged(options, view, NULL) ||
           FAIL(diag, NOWHERE,
                "--fail-on has nothing to judge on %s: no selected test has values in both %s and %s",
                report->machine->name, report->run_sets[CURRENT].order->label,
                options->against == PREVIOUS ? report->run_sets[PREVIOUS].order->label : "a baseline");
}

/* Whether the run, of the current order, has a selected test that older orders have measured too. */
static bool has_older_values(const struct options *options, const struct report_view *view,
                             const struct run_entry *run)
{
    const struct series_table *series_table = &view->report->series_table;
    const size_t place = series_table_run_index(series_table, run);
    const size_t older =
        (size_t)(MAX(run->order->runs, series_table->recent.first) - series_table->recent.first);
    for (size_t i = 0; place != SIZE_MAX && i < series_table->series.count; i++) {
        const struct series *series = &series_table->series.items[i];
        if (isnan(series->centres[place]) || series->metric->is_muted ||
            !selection_holds(&options->selection, series->test, series->metric))
            continue;
        for (size_t earlier = 0; earlier < older; earlier++)
            if (!isnan(series->centres[earlier]))
                return true;
    }
    return false;
}

/* A run of the current order whose suite was measured before, but not at the reference; else NULL. */
static const struct run_entry *run_without_reference(const struct job *job, const struct report_view *view)
{
    const struct run_set current = view->report->run_sets[CURRENT];
    const struct run_range runs = run_set_runs(current);
    for (const struct run_entry *run = runs.first; run != runs.end; run++)
        if (run_set_includes(current, run) && !is_judged(job->options, view, run) &&
            has_older_values(job->options, view, run))
            return run;
    return NULL;
}

/* The files of one folder are equally recent, so any of them may stand for the latest run. */
static bool is_latest_run_judged(const struct job *job, const struct report_view *view)
{
    const struct run_set current = view->report->run_sets[CURRENT];
    const struct run_entry *latest = latest_run(job, current);
    const struct run_range runs = run_set_runs(current);
    for (const struct run_entry *run = runs.first; run != runs.end; run++)
        if (run_set_includes(current, run) && compare_recency(job, run, latest) >= 0 &&
            is_judged(job->options, view, run))
            return true;
    return false;
}

static bool check_history(struct job *job, const struct report_view *view, struct diag *diag)
{
    const char *machine = view->report->machine->name, *role = role_names[job->options->against];
    const char *current = run_set_label(job->arena, view->report->run_sets[CURRENT]);
    const struct run_entry *run = is_gated(job->options, view) ? run_without_reference(job, view) : NULL;
    if (run)
        return FAIL(
            diag, NOWHERE,
            "--fail-on has nothing to judge on %s: the tests of %s have no values at the %s order, %s; "
            "--%s names an order that has them",
            machine, run->source, role, run_set_label(job->arena, view->report->run_sets[view->against]),
            role);
    return is_latest_run_judged(job, view) ||
           FAIL(diag, NOWHERE,
                "--fail-on has nothing to judge on %s: no selected test of its latest run, at %s, has values "
                "both there and in another order as %s",
                machine, current, role);
}

/* A run at an older order, as in a bisection, is no error: the newest order's verdicts still hold. */
static void say_if_older_order_ran_last(struct job *job, const struct report *report)
{
    const struct machine *machine = report->machine;
    const struct run_entry *judged = latest_run(job, report->run_sets[CURRENT]), *latest = judged;
    for (const struct run_entry *run = machine->runs; run < machine->runs + machine->run_count; run++)
        if (!run->is_excluded && (job->data.is_cache || run->time != NO_TIME) &&
            compare_recency(job, run, latest) > 0)
            latest = run;
    if (latest->order != judged->order && !job->options->run_sets[CURRENT])
        message_print(
            "--fail-on judged %s, the newest order of %s, but the latest run is at %s; --current judges that",
            judged->order->label, machine->name, latest->order->label);
}

static bool check_newest_results(struct job *job, const struct views *views, struct diag *diag)
{
    struct views reviewed = {0};
    for (size_t i = 0; i < views->count; i++)
        if (is_under_review(job->options, &views->items[i]))
            *PUSH(job->arena, &reviewed) = views->items[i];
    if (!reviewed.count)
        return FAIL(diag, NOWHERE, "--fail-on has nothing to judge: --filter and --metric select no test");
    for (const struct report_view *view = reviewed.items; view < reviewed.items + reviewed.count; view++) {
        if (view->report->machine->basis == BY_COLUMN) {
            if (!check_column(job->options, view, diag))
                return false;
        } else if (has_newest_results(job, &reviewed, view->report)) {
            if (!check_history(job, view, diag))
                return false;
            say_if_older_order_ran_last(job, view->report);
        }
    }
    return true;
}

bool gate_judge(struct job *job, const struct views *views, struct diag *diag)
{
    const struct texts found = find_verdicts(job, views);
    job->status = found.count ? EXIT_VERDICT_FOUND : EXIT_DONE;
    fflush(job->printer.out); /* so that in a log, the reason follows the report */
    if (found.count)
        message_print("--fail-on found %s", texts_join(job->arena, &found, ", "));
    return check_newest_results(job, views, diag);
}
