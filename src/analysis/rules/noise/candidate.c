#include "src/analysis/rules/noise/candidate.h"

#include <math.h>
#include <stdio.h>

#include "src/base/text.h"

const char below_threshold_reason[] = "The change is below the threshold.";
const char same_binary_note[] = "same binary";
const char odd_reference_note[] = "odd reference";

double worsening_sign(const struct candidate *candidate)
{
    return candidate->worsening > 0 ? 1 : -1;
}

bool change_reaches(const struct candidate *candidate, double size)
{
    return passes_threshold(candidate->worsening, size);
}

bool is_worse(const struct candidate *candidate)
{
    return candidate->worsening > 0 && candidate->series->metric->better != BETTER_UNKNOWN;
}

bool is_likely_so_far(const struct candidate *candidate)
{
    return candidate->evidence == BEYOND_NOISE && is_worse(candidate);
}

bool is_likely_and_untested(const struct candidate *candidate)
{
    return is_likely_so_far(candidate) && !candidate->is_tested_against_bar;
}

void set_evidence(struct candidate *candidate, enum evidence evidence, const char *reason)
{
    candidate->evidence = evidence;
    candidate->reason = reason;
    candidate->noise_runs = 0;
}

void set_bar_result(struct candidate *candidate, bool passes, const char *reason)
{
    candidate->evidence = passes ? BEYOND_TABLE : BEYOND_NOISE;
    candidate->is_tested_against_bar = true;
    candidate->bar_reason = reason;
}

static enum verdict verdict_of_evidence(const struct candidate *candidate)
{
    const enum verdict moved = verdict_of_change(candidate->series->metric, candidate->judgement->change > 0);
    if (candidate->evidence < BEYOND_NOISE)
        return candidate->evidence == WITHIN_LIMIT ? VERDICT_UNCHANGED : VERDICT_UNSURE;
    return moved == VERDICT_REGRESSED && candidate->evidence == BEYOND_NOISE ? VERDICT_LIKELY : moved;
}

void write_judgement(const struct candidate *candidate)
{
    struct judgement *judgement = candidate->judgement;
    judgement->verdict = verdict_of_evidence(candidate);
    judgement->limit = judgement->change < 0 ? -expm1(-candidate->limit) : expm1(candidate->limit);
    judgement->why = below_threshold_reason;
    if (change_reaches(candidate, candidate->threshold)) {
        judgement->why = candidate->reason;
        judgement->limit_reason = (struct limit_reason){true, candidate->noise_runs, candidate->bar_reason};
    }
}

struct short_text missing_runs_text(const struct candidates *candidates)
{
    const struct run_ranges ranges = candidates->window.ranges;
    const size_t have =
        MIN(ranges.current.end - ranges.current.first, ranges.reference.end - ranges.reference.first);
    const size_t missing = MIN_RUNS_PER_SIDE - MIN(MAX(have, 1), MIN_RUNS_PER_SIDE - 1);
    struct short_text out;
    snprintf(out.text, sizeof out.text, "%zu more run%s a side", missing, plural(missing));
    return out;
}
