#include "src/analysis/rules/noise/candidate.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "src/base/text.h"

const char below_threshold[] = "The change is below the threshold.";
const char back_on_level[] = "odd reference";

bool trial_passes_threshold(const struct trial *trial)
{
    return passes_threshold(trial->judgement->change, trial->threshold);
}

bool trial_is_vast(const struct trial *trial)
{
    return fabs(trial->worsening) >= M_LN2;
}

void trial_call(const struct trial *trial, const char *why)
{
    set_verdict(trial->judgement, verdict_of_change(trial->series->metric, trial->judgement->change > 0),
                why);
}

void trial_shifted(const struct trial *trial)
{
    set_verdict(
        trial->judgement, VERDICT_UNSURE,
        "It moved with the whole run, and only more runs can tell whether the code or the machine changed.");
    trial->judgement->note = "whole run";
}

void trials_add_shift(struct column_pair *pair, const struct trials *trials, double worsening, double noise,
                      bool is_repeated)
{
    const struct metric *metric = trials->items->series->metric;
    const double change = expm1(worsening * metric_worse_sign(metric));
    const enum verdict verdict =
        is_suspect(metric, 1, 1 + change) ? VERDICT_SUSPECT : verdict_of_change(metric, change > 0);
    *PUSH(pair->arena, &pair->shifts) =
        (struct shift){metric, verdict, change, noise, trials->count, is_repeated};
    for (const struct trial *trial = trials->items; trial < trials->items + trials->count; trial++)
        trial->judgement->is_shifted = trial->worsening * worsening > 0 && trial_passes_threshold(trial);
}

double trials_threshold(const struct trials *trials)
{
    double least = INFINITY;
    for (size_t i = 0; i < trials->count; i++)
        least = fmin(least, trials->items[i].threshold);
    return log1p(least);
}

struct short_text size_text(double fraction)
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
