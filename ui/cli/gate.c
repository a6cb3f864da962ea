#include "ui/cli/gate.h"

#include <math.h>

#include "ui/cli/latest_run.h"
#include "ui/cli/say.h"

#define FAILURES (VERDICT_BIT(VERDICT_FAILED) | VERDICT_BIT(VERDICT_FAILING) | VERDICT_BIT(VERDICT_FIXED))

static bool is_gated(const struct options *options, const struct report_view *view)
{
    const struct pick *picks = view->report->picks;
    return view->against == options->against && picks[view->against].order &&
           !picks_equal(picks[view->against], picks[CURRENT]);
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
    const size_t place = run ? lineup_place(&view->report->lineup, run) : SIZE_MAX;
    struct coverage muted = {0}, others = {0};
    for (const struct report_row *row = rows->items; row < rows->items + rows->count; row++) {
        const struct series *series = row->series;
        const bool is_muted = series->quantity->is_muted;
        if (row->is_elsewhere || !selection_holds(&options->selection, series->test, series->quantity) ||
            (!is_muted && selection_folds(&options->selection, series->quantity)) ||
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
    return (view->against == options->against || !view->report->picks[options->against].order) &&
           (!is_narrowed || coverage_of(options, view, NULL).selected);
}

static const struct run_entry *latest_run_of_all(const struct job *job, const struct views *views)
{
    const struct run_entry *latest = NULL;
    for (const struct report_view *view = views->items; view < views->items + views->count; view++) {
        const struct run_entry *run = latest_run(job, view->report->picks[CURRENT]);
        if (is_under_review(job->options, view) && (!latest || compare_recency(job, run, latest) > 0))
            latest = run;
    }
    return latest;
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
                report->machine->name, report->picks[CURRENT].order->label,
                options->against == PREVIOUS ? report->picks[PREVIOUS].order->label : "a baseline");
}

static bool check_history(struct job *job, const struct report_view *view, const struct run_entry *latest,
                          struct diag *diag)
{
    const struct report *report = view->report;
    const struct pick current = report->picks[CURRENT];
    const struct run_entry *own_latest = latest_run(job, current);
    if (compare_recency(job, own_latest, latest) < 0)
        return true;
    const struct run_range runs = pick_runs(current);
    for (const struct run_entry *run = runs.first; run != runs.end;
         run++) /* a folder's files are equally recent */
        if (pick_counts(current, run) && compare_recency(job, run, own_latest) >= 0 &&
            is_judged(job->options, view, run))
            return true;
    return FAIL(diag, NOWHERE,
                "--fail-on has nothing to judge on %s: no selected test of its latest run, at %s, has values "
                "both there and in another order as %s",
                report->machine->name, pick_label(job->arena, current), role_names[job->options->against]);
}

static bool check_newest_results(struct job *job, const struct views *views, struct diag *diag)
{
    const struct run_entry *latest = latest_run_of_all(job, views);
    if (!latest)
        return FAIL(diag, NOWHERE, "--fail-on has nothing to judge: --filter and --metric select no test");
    for (const struct report_view *view = views->items; view < views->items + views->count; view++)
        if (is_under_review(job->options, view) &&
            !(view->report->machine->basis == BY_COLUMN ? check_column(job->options, view, diag)
                                                        : check_history(job, view, latest, diag)))
            return false;
    return true;
}

bool gate_judge(struct job *job, const struct views *views, struct diag *diag)
{
    const struct texts found = find_verdicts(job, views);
    job->status = found.count ? EXIT_VERDICT_FOUND : EXIT_DONE;
    fflush(job->printer.out); /* so that in a log, the reason follows the report */
    if (found.count)
        say("--fail-on found %s", texts_join(job->arena, &found, ", "));
    return check_newest_results(job, views, diag);
}
