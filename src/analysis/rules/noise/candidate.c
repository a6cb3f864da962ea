#include "src/analysis/rules/noise/candidate.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "src/base/text.h"

const char below_threshold_reason[] = "The change is below the threshold.";
const char odd_reference_note[] = "odd reference";

void flag_change(const struct candidate *candidate, const char *why)
{
    struct judgement *judgement = candidate->judgement;
    set_verdict(judgement, verdict_of_change(candidate->series->metric, judgement->change > 0), why);
}

void mark_shifted(const struct candidate *candidate)
{
    set_verdict(
        candidate->judgement, VERDICT_UNSURE,
        "It moved with the whole run, and only more runs can tell whether the code or the machine changed.");
    candidate->judgement->note = "whole run";
}

void add_shift(const struct candidates *candidates, double worsening, double noise, bool is_repeated)
{
    const struct metric *metric = candidates->items->series->metric;
    const double change = expm1(worsening * metric_worse_sign(metric));
    const enum verdict verdict =
        is_suspect(metric, 1, 1 + change) ? VERDICT_SUSPECT : verdict_of_change(metric, change > 0);
    *PUSH(candidates->pair->arena, &candidates->pair->shifts) =
        (struct shift){metric, verdict, change, noise, candidates->count, is_repeated};
    for (size_t i = 0; i < candidates->count; i++) {
        const struct candidate *candidate = &candidates->items[i];
        candidate->judgement->is_shifted =
            candidate->worsening * worsening > 0 && candidate->passes_threshold;
    }
}

struct short_text magnitude_text(double fraction)
{
    const double percent = fabs(100 * fraction);
    struct short_text out;
    if (percent >= 0.995 && percent < 99.95)
        stpcpy(stpcpy(out.text, number_fixed(percent, 1).text), "%");
    else
        snprintf(out.text, sizeof out.text, percent < 1 ? "%.2g%%" : "%.5g%%",
                 percent < 1 ? percent : round(percent));
    return out;
}

struct short_text missing_runs_text(const struct column_pair *pair)
{
    const struct run_range current = run_set_runs(pair->series_table->run_sets[pair->current]);
    const struct run_range reference = run_set_runs(pair->series_table->run_sets[pair->reference]);
    const size_t have = (size_t)MIN(current.end - current.first, reference.end - reference.first);
    const size_t missing = MIN_RUNS_PER_SIDE - MIN(have, MIN_RUNS_PER_SIDE - 1);
    struct short_text out;
    snprintf(out.text, sizeof out.text, "%zu more run%s a side", missing, plural(missing));
    return out;
}
