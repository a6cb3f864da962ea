/* A shift of the whole run, and the rows that moved with it. */
#include <math.h>

#include "src/analysis/rules/noise/sample_test.h"

static const double obvious_ratio = 1.5; /* separate samples that are so much worse need no certain shift */
static const double max_shifted_share =
    1.6; /* a row that moved more times as far as the run is listed apart */

bool is_shift_found(const struct candidates *candidates)
{
    return candidates->shift.evidence >= BEYOND_NOISE;
}

static bool is_obvious(const struct candidate *candidate)
{
    const struct sample_test samples = test_samples(candidate);
    return samples.are_enough && samples.dominance >= SEPARATE_DOMINANCE && is_worse(candidate) &&
           change_reaches(candidate, log(obvious_ratio));
}

static bool moved_farther(const struct candidates *candidates, const struct candidate *candidate)
{
    const double shift = fabs(candidates->median_worsening);
    return change_reaches(candidate,
                          fmax(max_shifted_share * shift, shift + UNSURE_SCORE * candidate->error));
}

/* A row has moved with the shift if it went the same way, by half as much or beyond its own noise. */
static void attribute_candidate(const struct candidates *candidates, struct candidate *candidate)
{
    const bool is_certain = candidates->shift.evidence == BEYOND_TABLE;
    const double moved = fmin(fabs(candidates->median_worsening) / 2, UNSURE_SCORE * candidate->error);
    candidate->limit = fmin(candidate->limit, fmax(moved, candidate->threshold));
    if (!change_reaches(candidate, candidate->limit) || candidate->evidence == BEYOND_TABLE ||
        (candidate->evidence == BEYOND_NOISE && !is_certain))
        return;
    candidate->bar_reason = NULL;
    if (candidate->evidence == BEYOND_NOISE || (is_certain && moved_farther(candidates, candidate))) {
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

/* The verdict of a shift for the worse. If no row that moved with it is regressed, the shift is likely, and
 * so is the row that moved most, so that a table of rows alone explains the gate. */
static enum verdict verdict_of_worse_shift(const struct candidates *candidates)
{
    const struct candidate *largest = NULL;
    for (size_t i = 0; i < candidates->count; i++) {
        const struct candidate *candidate = &candidates->items[i];
        const struct judgement *judgement = candidate->judgement;
        if (!judgement->is_shifted || !is_worse(candidate) || candidate->series->metric->is_muted)
            continue;
        if (judgement->verdict == VERDICT_REGRESSED)
            return VERDICT_REGRESSED;
        if (judgement->note != same_binary_note && (!largest || candidate->worsening > largest->worsening))
            largest = candidate;
    }
    if (largest)
        largest->judgement->verdict = VERDICT_LIKELY;
    return largest ? VERDICT_LIKELY : VERDICT_UNSURE;
}

/* A metric's tests may differ in direction. The shift takes the direction that most of them have. */
static const struct metric *usual_metric(const struct candidates *candidates)
{
    size_t counts[DIRECTION_COUNT] = {0};
    const struct metric *usual = candidates->items->series->metric;
    for (size_t i = 0; i < candidates->count; i++) {
        const struct metric *metric = candidates->items[i].series->metric;
        counts[metric->better]++;
        usual = counts[metric->better] > counts[usual->better] ? metric : usual;
    }
    return usual;
}

void report_shift(const struct candidates *candidates)
{
    if (!is_shift_found(candidates))
        return;
    const struct metric *metric = usual_metric(candidates);
    const double change = expm1(metric_worse_sign(metric) * candidates->median_worsening);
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
