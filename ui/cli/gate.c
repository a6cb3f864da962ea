#include "ui/cli/gate.h"

#include "ui/cli/say.h"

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

/* A test that failed on either side has no values to compare, so it tells only a gate on failures anything.
 */
static bool has_evidence(const struct options *options, const struct views *views)
{
    const uint32_t failures =
        VERDICT_BIT(VERDICT_FAILED) | VERDICT_BIT(VERDICT_FAILING) | VERDICT_BIT(VERDICT_FIXED);
    size_t compared = 0;
    for (const struct report_view *view = views->items; view < views->items + views->count; view++) {
        if (!is_gated(options, view))
            continue;
        if (view_is_stranger(view))
            return false;
        compared +=
            view_compared(view) - (options->fail_on & failures ? 0 : tally_count(&view->tally, failures));
    }
    return compared > 0;
}

bool gate_judge(struct job *job, const struct views *views, struct diag *diag)
{
    const struct texts found = find_verdicts(job, views);
    job->status = found.count ? EXIT_VERDICT_FOUND : EXIT_DONE;
    fflush(job->printer.out); /* so that in a log, the reason follows the report */
    if (found.count)
        say("--fail-on found %s", texts_join(job->arena, &found, ", "));
    return found.count || has_evidence(job->options, views) ||
           FAIL(diag, NOWHERE,
                "--fail-on has nothing to judge: no selected test has values in both current and another "
                "order as %s",
                role_names[job->options->against]);
}
