/* A shift of the whole run, and the rows that moved with it. */
#include <math.h>

#include "src/analysis/rules/noise/sample_test.h"
#include "src/stats/robust.h"

static const double obvious_ratio = 1.5; /* separate samples that are so much worse need no certain shift */

bool is_shift_found(const struct candidates *candidates)
{
    return candidates->shift.evidence >= BEYOND_NOISE;
}

static bool is_obvious(const struct candidate *candidate)
{
    const struct sample_test samples = test_samples(candidate);
    return samples.are_enough && samples.dominance >= SEPARATE_DOMINANCE && is_worse(candidate) &&
           reaches(candidate, log(obvious_ratio));
}

/* A row has moved with the shift if it went the same way, by half as much or beyond its own noise. */
static void attribute_candidate(const struct candidates *candidates, struct candidate *candidate)
{
    const bool is_certain = candidates->shift.evidence == BEYOND_TABLE;
    const double moved = fmin(fabs(candidates->median_worsening) / 2, UNSURE_SCORE * candidate->error);
    candidate->limit = fmin(candidate->limit, fmax(moved, candidate->threshold));
    if (!reaches(candidate, candidate->limit) || candidate->evidence == BEYOND_TABLE ||
        (candidate->evidence == BEYOND_NOISE && !is_certain))
        return;
    candidate->bar_reason = NULL;
    if (candidate->evidence == BEYOND_NOISE) {
        set_evidence(candidate, BEYOND_TABLE, ", and more than the whole run moved");
        return;
    }
    candidate->judgement->is_shifted = true;
    candidate->judgement->note = "whole run";
    if (is_certain)
        set_evidence(candidate, BEYOND_TABLE, ", and the whole run moved with it");
    else
        set_evidence(candidate, is_obvious(candidate) ? BEYOND_NOISE : INCONCLUSIVE,
                     ", but the whole run moved with it: more runs would tell the code from the machine");
}

void attribute_to_shift(const struct candidates *candidates)
{
    for (size_t i = 0; is_shift_found(candidates) && i < candidates->count; i++)
        if (candidates->items[i].worsening * candidates->median_worsening > 0)
            attribute_candidate(candidates, &candidates->items[i]);
}

static double median_change(const struct candidates *candidates)
{
    struct arena scratch = {0};
    double *changes = NEW(&scratch, double, candidates->count);
    for (size_t i = 0; i < candidates->count; i++)
        changes[i] = candidates->items[i].judgement->change;
    const double median = select_median(changes, candidates->count);
    arena_release(&scratch);
    return median;
}

/* The verdict of a shift for the worse, which a row always has too, so that a table explains its gate. If no
 * row is regressed, the shift is likely, and so is the row that moved most. */
static enum verdict verdict_of_worse_shift(const struct candidates *candidates)
{
    const struct candidate *largest = NULL;
    for (const struct candidate *candidate = candidates->items;
         candidate < candidates->items + candidates->count; candidate++) {
        if (!candidate->judgement->is_shifted)
            continue;
        if (candidate->judgement->verdict == VERDICT_REGRESSED)
            return VERDICT_REGRESSED;
        largest = !largest || candidate->worsening > largest->worsening ? candidate : largest;
    }
    if (largest)
        largest->judgement->verdict = VERDICT_LIKELY;
    return VERDICT_LIKELY;
}

void report_shift(const struct candidates *candidates)
{
    if (!is_shift_found(candidates))
        return;
    const struct metric *metric = candidates->items->series->metric;
    const double change = median_change(candidates);
    enum verdict verdict = verdict_of_change(metric, change > 0);
    if (is_suspect(metric, 1, 1 + change))
        verdict = VERDICT_SUSPECT;
    else if (verdict == VERDICT_REGRESSED)
        verdict = verdict_of_worse_shift(candidates);
    else if (candidates->shift.evidence == BEYOND_NOISE)
        verdict = VERDICT_UNSURE;
    *PUSH(candidates->pair->arena, &candidates->pair->shifts) = (struct shift){
        metric, verdict, change, candidates->shift.noise, candidates->count, candidates->shift.is_repeated};
}
