/* Verdicts from a test's own noise between runs. */
#include <math.h>

#include "src/analysis/rules/noise/metric_noise.h"
#include "src/analysis/rules/noise/sample_test.h"
#include "src/base/text.h"
#include "src/stats/significance.h"

/* Real noise has heavier tails than any count of runs suggests; the median of several samples less so. */
enum { DEGREES_OF_SAMPLE = 9, DEGREES_OF_MEDIAN = 20, MIN_FOR_MEDIAN = 3 };

enum { MIN_SHIFT_DEGREES = 5 }; /* or three earlier runs would hide a shift that two let through */

static const double false_discovery_rate = 0.1, highest_called_p = 0.025, highest_shift_p = 0.02;

/* In standard errors. */
static const double possible_score = 2.2, apart_score = 3, conclusive_score = 4, overwhelming_score = 6;

static const double loading_error = 0.1; /* of a run's effect: what removing it may leave behind */
static const double apart_size = 0.2;    /* a logarithm */
static const double least_fresh = 0.35;  /* of a change: the share that must be new since the reference */

/* How far current lies from where it would be if nothing had changed. */
struct departure {
    double size, score;
    bool is_mixed; /* it is off the level one way, and off the reference the other */
};

/* The level is the better guide, unless the reference had left it already. */
static struct departure departure_of(const struct record *record, double noise)
{
    const double from_level = record->current - record->level, fresh = record->current - record->reference;
    const double own = 1 / (double)(record->current_runs + record->lasted);
    const double score = fabs(from_level) / (noise * sqrt(own + 1 / (double)record->level_runs));
    if (fresh * copysign(1, from_level) >= least_fresh * fabs(from_level))
        return (struct departure){from_level, score, false};
    const double fresh_score = fabs(fresh) / (noise * sqrt(own + 1 / (double)record->reference_runs));
    return (struct departure){copysign(fmin(fabs(fresh), fabs(from_level)), fresh), fmin(score, fresh_score),
                              fresh * from_level < 0};
}

/* The variance of a median, from the samples that it was taken of; 0 where they are too few. */
static double variance_of_median(const struct measurement *side)
{
    const size_t size = measurement_size(side);
    return size >= MIN_FOR_MEDIAN ? fmax(M_PI_2 * pow(sample_spread(side), 2) / (double)size, 0) : 0;
}

/* Of the whole run. One that several runs agree on is taken to be real. */
enum shifting { SHIFT_NONE, SHIFT_SEEN, SHIFT_REPEATED };

struct weight {
    struct departure own;   /* beyond what the run shares */
    struct departure whole; /* with it, against the noise of whole runs too */
    double p;               /* of the former */
    enum shifting shifting;
};

static struct weight weigh(const struct panel *panel, const struct member *member, enum shifting shifting)
{
    const struct trial *trial = member->trial;
    const struct record *record = &member->record, *effects = &panel->effects;
    const double unsteadiness =
        fmax(variance_of_median(trial->current) - variance_of_median(trial->reference), 0);
    const double noise = record->noise * (record->current > record->level ? panel->skew : 1 / panel->skew);
    const double misfit = loading_error * (effects->current - effects->level);
    struct record raw = *record;
    raw.current += effects->current;
    raw.reference += effects->reference;
    raw.level += effects->level;

    struct weight weight = {
        .whole = departure_of(&raw, sqrt(pow(record->noise, 2) + pow(effects->noise, 2) + unsteadiness)),
        .shifting = shifting};
    weight.own =
        shifting == SHIFT_REPEATED
            ? weight.whole
            : departure_of(record, sqrt(pow(noise * panel->restlessness, 2) + pow(misfit, 2) + unsteadiness));
    if (shifting == SHIFT_SEEN) /* it may be real, and then a test that stayed behind has not changed */
        weight.own.score = fmin(weight.own.score, departure_of(&raw, noise).score);
    const size_t degrees =
        measurement_size(trial->current) >= MIN_FOR_MEDIAN ? DEGREES_OF_MEDIAN : DEGREES_OF_SAMPLE;
    weight.own.score = fabs(weight.own.size) >= log1p(trial->threshold) ? weight.own.score : 0;
    weight.p = weight.own.is_mixed ? 1 : student_p(weight.own.score, MIN(record->degrees, degrees));
    return weight;
}

static bool agrees(const struct trial *trial, struct departure departure, double score)
{
    return departure.score >= score && departure.size * trial->worsening > 0;
}

/* Evidence that needs no allowance for the other rows, nor for what the run shares. */
static bool is_plain(const struct member *member, struct departure whole)
{
    const struct record *record = &member->record;
    const bool has_repeats = MIN(record->current_runs, record->reference_runs) >= MIN_RUNS_PER_SIDE;
    if (whole.is_mixed)
        return false;
    if (has_repeats && record->is_apart && fabs(whole.size) >= apart_size)
        return agrees(member->trial, whole, apart_score);
    return trial_is_vast(member->trial) && agrees(member->trial, whole, overwhelming_score);
}

/* As when the samples fall into two clusters, and one more in the upper takes the median across. */
static bool only_median_moved(const struct trial *trial)
{
    const struct contrast contrast =
        contrast_of(trial->reference, trial->current, copysign(1, trial->judgement->change));
    return contrast.is_known && contrast.score < 1;
}

/* "It is 13.8% above the level of 20 earlier runs, and its noise is 0.9%" */
static const char *standing_of(struct arena *arena, const struct member *member, struct departure departure,
                               bool is_net)
{
    const struct record *record = &member->record;
    const double own = record->current - record->level, fresh = record->current - record->reference;
    const bool is_partly_old = fabs(fresh) < fabs(departure.size) * 2 / 3 && departure.size == own;
    const double change =
        expm1((is_partly_old ? fresh : departure.size) * metric_worse_sign(member->trial->series->metric));
    const bool is_from_level = record->level_runs > 1 && departure.score > 0 && !is_partly_old &&
                               !departure.is_mixed && fabs(departure.size) >= fabs(own) / 2;
    return arena_printf(
        arena, "%s is %s %s %s, and its noise is %s", is_net ? "Net of what the run shares, it" : "It",
        size_text(change).text, change > 0 ? "above" : "below",
        is_from_level ? arena_printf(arena, "the level of %zu runs", record->level_runs) : "the reference",
        size_text(record->noise).text);
}

static void plead_unsure(struct arena *arena, const struct member *member, struct departure own,
                         const char *importance)
{
    const double have = (double)member->record.current_runs;
    const size_t missing = (size_t)fmax(ceil(have * pow(conclusive_score / own.score, 2)) - have, 1);
    const struct record *record = &member->record;
    if (own.is_mixed)
        importance = arena_printf(arena, "It is %s off its level, and the reference was %s off",
                                  size_text(expm1(record->current - record->level)).text,
                                  size_text(expm1(record->reference - record->level)).text);
    set_verdict(
        member->trial->judgement, VERDICT_UNSURE,
        arena_printf(arena, "%s: %zu more run%s would settle it.", importance, missing, plural(missing)));
}

static void dismiss(struct arena *arena, const struct member *member, struct departure own)
{
    const struct record *record = &member->record;
    struct judgement *judgement = member->trial->judgement;
    const double raw = fabs(member->trial->worsening), fresh = fabs(record->current - record->reference);
    if (fresh < raw / 2 || own.score >= possible_score) {
        set_verdict(judgement, VERDICT_UNCHANGED,
                    "It moved with the run as a whole, whose shift is too small or too usual to count.");
    } else if (fresh > 3 * record->noise && fabs(record->reference - record->level) > fresh / 2) {
        set_verdict(judgement, VERDICT_UNCHANGED,
                    arena_printf(arena, "The reference was the odd one: this is at the level of %zu runs.",
                                 record->level_runs));
        judgement->note = record->level_runs >= MIN_RUNS_PER_SIDE ? back_on_level : NULL;
    } else {
        set_verdict(judgement, VERDICT_UNCHANGED,
                    arena_printf(arena, "That is within its noise: it moves by about %s from run to run.",
                                 size_text(record->noise).text));
    }
}

static void judge_member(struct arena *arena, const struct member *member, const struct weight *weight,
                         double highest_p)
{
    const struct trial *trial = member->trial;
    const bool is_found = weight->p <= highest_p && agrees(trial, weight->own, possible_score);
    const bool is_net = fabs(weight->own.size - weight->whole.size) > fabs(weight->own.size) / 10;
    const bool is_clear = is_plain(member, weight->whole);
    if ((is_found || is_clear) && only_median_moved(trial))
        set_verdict(
            trial->judgement, VERDICT_UNSURE,
            "The median moved but the samples lie much as before, perhaps in two clusters: 2 more runs "
            "would settle it.");
    else if (is_found || is_clear)
        trial_call(trial, arena_printf(arena, "%s.",
                                       standing_of(arena, member, is_clear ? weight->whole : weight->own,
                                                   is_net && !is_clear)));
    else if (agrees(trial, weight->own, possible_score))
        plead_unsure(arena, member, weight->own, standing_of(arena, member, weight->own, is_net));
    else if (trial->judgement->is_shifted && weight->shifting == SHIFT_SEEN)
        trial_shifted(trial);
    else
        dismiss(arena, member, weight->own);
}

static enum shifting find_shift(struct column_pair *pair, const struct trials *trials,
                                const struct record *effects)
{
    const double threshold = trials_threshold(trials),
                 noise = fmax(effects->noise, floors_for(expm1(threshold)).noise);
    const struct departure shift = departure_of(effects, noise);
    const bool is_significant =
        student_p(shift.score, MAX(effects->degrees, MIN_SHIFT_DEGREES)) <= highest_shift_p;
    if (shift.is_mixed || fabs(shift.size) < threshold || !is_significant)
        return SHIFT_NONE;
    const bool is_repeated = effects->current_runs + effects->lasted > 1 &&
                             (effects->nearest - effects->level) / shift.size >= 0.5;
    trials_add_shift(pair, trials, shift.size, noise, is_repeated);
    return is_repeated ? SHIFT_REPEATED : SHIFT_SEEN;
}

bool judge_by_runs(const struct criteria *criteria, struct column_pair *pair, const struct trials *trials)
{
    struct arena scratch = {0};
    const struct panel panel = panel_of(&scratch, criteria, pair, trials);
    const size_t count = panel.members.count;
    const enum shifting shifting =
        panel.effects.degrees ? find_shift(pair, trials, &panel.effects) : SHIFT_NONE;
    struct weight *weights = NEW(&scratch, struct weight, count);
    double *p = NEW(&scratch, double, count);
    for (size_t i = 0; i < count; i++) {
        weights[i] = weigh(&panel, &panel.members.items[i], shifting);
        p[i] = weights[i].p;
    }
    const double highest_p = fmin(discovery_limit(p, count, false_discovery_rate), highest_called_p);
    for (size_t i = 0; i < count; i++) {
        const struct member *member = &panel.members.items[i];
        member->trial->judgement->noise = member->record.noise;
        if (trial_passes_threshold(member->trial))
            judge_member(pair->arena, member, &weights[i], highest_p);
        else
            set_verdict(member->trial->judgement, VERDICT_UNCHANGED, below_threshold);
    }
    arena_release(&scratch);
    return panel.effects.degrees > 0;
}
