#include "src/measure/bisect.h"

#include <stdlib.h>

#include "src/base/intern.h"
#include "src/measure/bisect_row.h"

/* The score that decides a step: in the first descent, and in the second if the first is not confirmed. */
static const int32_t needed_scores[] = {6, 12};

enum position { POSITION_LOW, POSITION_MIDDLE, POSITION_HIGH, POSITION_COUNT };

struct range {
    size_t low, high;
};

struct path VEC_OF(struct range); /* the ranges of a descent, widest first */

struct search {
    struct arena *arena;
    const struct executor *executor;
    const struct paired_options *options;
    struct bisection *bisection;
    struct range whole; /* the confirmed range that is being searched */
    uint64_t seed, draws;
    struct arena step_arena;
};

static uint64_t draw_random(struct search *search)
{
    return hash_word(search->seed, ++search->draws);
}

static bool has_ended(const struct search *search)
{
    return search->bisection->end.status != STEP_DONE;
}

static bool is_skipped(const struct search *search, size_t version)
{
    return search->bisection->states[version] == VERSION_SKIPPED;
}

static bool has_skipped_end(const struct search *search, struct range range)
{
    return is_skipped(search, range.low) || is_skipped(search, range.high);
}

/* Skips a version that cannot be measured. The search ends if it needs that version, or the executor stopped.
 */
static void give_up_version(struct search *search, size_t version, struct step_result result)
{
    struct bisection *bisection = search->bisection;
    if (result.status == STEP_FAILED && version > search->whole.low && version < search->whole.high) {
        bisection->states[version] = VERSION_SKIPPED;
        bisection->failures[version] = step_result_copy(search->arena, result);
    } else {
        bisection->end = step_result_copy(search->arena, result);
        bisection->ending_version = version;
    }
}

static const struct step_result lacks_test = {STEP_FAILED, "gave no value for the test", NULL};

/* Executes a version once for the followed row's value, whose lack is a failure. */
static struct step_result measure_version(struct search *search, size_t version, double *value)
{
    const struct paired_row *followed = search->bisection->followed;
    const char *test = followed->test;
    const struct texts tests = {&test, 1, 1};
    struct observations observations = {0};
    arena_rewind(&search->step_arena);
    const struct step_result result = search->executor->execute(search->executor->context, version, &tests,
                                                                &search->step_arena, &observations);
    for (size_t i = 0; result.status == STEP_DONE && i < observations.count; i++) {
        const struct observation *observation = &observations.items[i];
        if (text_equal(observation->test, test) && isfinite(observation->value) &&
            text_equal(observation->metric->name, followed->metric->name) &&
            text_equal(observation->metric->unit, followed->metric->unit)) {
            *value = observation->value;
            return result;
        }
    }
    return result.status == STEP_DONE ? lacks_test : result;
}

/* Builds a version and executes it, unrecorded. False if it was given up. */
static bool prepare_version(struct search *search, size_t version)
{
    if (search->bisection->states[version] == VERSION_MEASURED)
        return true;
    struct step_result result =
        search->executor->build(search->executor->context, version, &search->step_arena);
    const size_t tries = result.status == STEP_DONE ? MAX_SUCCESSIVE_FAILURES : 0;
    for (size_t i = 0; i < tries && (!i || result.status == STEP_FAILED); i++)
        result = measure_version(search, version, &(double){0});
    if (result.status == STEP_DONE)
        search->bisection->states[version] = VERSION_MEASURED;
    else
        give_up_version(search, version, result);
    return result.status == STEP_DONE;
}

/* Sets `middle` to the version nearest the middle of the range that builds and runs. False without one. */
static bool choose_middle(struct search *search, struct range range)
{
    const size_t centre = range.low + (range.high - range.low) / 2;
    for (size_t i = 0; i + 1 < range.high - range.low && !has_ended(search); i++) {
        const size_t version = i % 2 ? centre + (i + 1) / 2 : centre - i / 2;
        if (is_skipped(search, version))
            continue;
        search->bisection->middle = version;
        if (prepare_version(search, version))
            return true;
    }
    return false;
}

/* 1 if the middle is at least halfway from low to high, -1 if not, and 0 if all three are equal. */
static int32_t score_round(const double values[POSITION_COUNT], bool rose)
{
    const double low = values[POSITION_LOW], middle = values[POSITION_MIDDLE], high = values[POSITION_HIGH];
    if (low == middle && middle == high)
        return 0;
    const double halfway = low > 0 && high > 0 ? sqrt(low) * sqrt(high) : low / 2 + high / 2;
    return (rose ? middle >= halfway : middle <= halfway) ? 1 : -1;
}

/* Executes low, middle and high in a random order, and scores the round unless an execution failed.
 * `failures` counts those in succession. False if a version was given up. */
static bool run_round(struct search *search, size_t failures[POSITION_COUNT])
{
    struct bisection *bisection = search->bisection;
    const size_t versions[POSITION_COUNT] = {bisection->low, bisection->middle, bisection->high};
    const uint64_t first = draw_random(search) % POSITION_COUNT, stride = 1 + draw_random(search) % 2;
    double values[POSITION_COUNT] = {0};
    for (size_t turn = 0; turn < POSITION_COUNT; turn++) {
        const size_t position = (size_t)((first + turn * stride) % POSITION_COUNT);
        const struct step_result result = measure_version(search, versions[position], &values[position]);
        failures[position] = result.status == STEP_DONE ? 0 : failures[position] + 1;
        if (result.status == STEP_STOPPED || failures[position] == MAX_SUCCESSIVE_FAILURES) {
            give_up_version(search, versions[position], result);
            return false;
        }
        if (result.status == STEP_FAILED)
            return true;
    }
    bisection->score += score_round(values, bisection->followed->judgement.rose);
    return true;
}

/* Leaves the verdict on the middle in `score`. False if a version was given up. */
static bool score_middle(struct search *search)
{
    const struct bisection *bisection = search->bisection;
    size_t failures[POSITION_COUNT] = {0};
    for (size_t round = 0; round < MAX_PAIRS && abs(bisection->score) < bisection->needed_score; round++)
        if (!run_round(search, failures))
            return false;
    return true;
}

static void show_range(struct search *search, enum bisect_phase phase, struct range range)
{
    struct bisection *bisection = search->bisection;
    bisection->phase = phase;
    bisection->low = bisection->middle = range.low;
    bisection->high = range.high;
    bisection->score = 0;
}

/* Halves the path's last range until nothing measurable lies within it. Goes back on a version that has
 * begun to fail. */
static void descend(struct search *search, struct path *path)
{
    struct bisection *bisection = search->bisection;
    while (!has_ended(search)) {
        while (has_skipped_end(search, path->items[path->count - 1]))
            path->count--;
        const struct range range = path->items[path->count - 1];
        show_range(search, PHASE_NARROWING, range);
        if (!choose_middle(search, range))
            return;
        if (score_middle(search))
            *PUSH(search->arena, path) = bisection->score > 0 ? (struct range){range.low, bisection->middle}
                                                              : (struct range){bisection->middle, range.high};
    }
}

static struct paired_comparison *compare_range(struct search *search, struct range range,
                                               struct paired_options options)
{
    struct paired_comparison *comparison = NEW(search->arena, struct paired_comparison, 1);
    comparison->versions[SIDE_OLD] = range.low;
    comparison->versions[SIDE_NEW] = range.high;
    search->bisection->comparison = comparison;
    options.seed = draw_random(search);
    paired_measure(search->arena, search->executor, &options, comparison);
    if (comparison->end.status != STEP_DONE)
        give_up_version(search, comparison->versions[comparison->ending_side], comparison->end);
    return comparison;
}

static struct bisect_finding finding_of(const struct paired_comparison *comparison,
                                        const struct paired_row *row)
{
    const size_t good = comparison->versions[SIDE_OLD], bad = comparison->versions[SIDE_NEW];
    return (struct bisect_finding){bad == good + 1 ? OUTCOME_CULPRIT : OUTCOME_RANGE, good, bad, comparison,
                                   .row = row};
}

/* Compares the range's ends in fresh pairs. Sets `finding` if the followed row moves as it did at first. */
static bool confirm(struct search *search, struct range range, double threshold,
                    struct bisect_finding *finding)
{
    if (has_ended(search) || range.low == range.high || has_skipped_end(search, range))
        return false;
    const struct paired_row *followed = search->bisection->followed;
    struct criteria criteria = *search->options->criteria;
    criteria.threshold = threshold;
    show_range(search, PHASE_CONFIRMING, range);
    const struct paired_comparison *comparison =
        compare_range(search, range, (struct paired_options){.criteria = &criteria, .only_series = followed});
    if (!comparison->rows.count)
        return false;
    const struct paired_row *row = &comparison->rows.items[0];
    for (enum pair_side side = SIDE_OLD; side < SIDE_COUNT && comparison->end.status == STEP_DONE; side++)
        if (row->sides[side].presence != PRESENCE_MEASURED && row->judgement.verdict != VERDICT_UNSURE &&
            !has_ended(search))
            give_up_version(search, comparison->versions[side], lacks_test);
    if (row->judgement.verdict != followed->judgement.verdict ||
        row->judgement.rose != followed->judgement.rose)
        return false;
    *finding = finding_of(comparison, row);
    return true;
}

static double followed_threshold(const struct search *search)
{
    return criteria_threshold(search->options->criteria, search->bisection->followed->metric);
}

/* Narrows a confirmed finding as far as can be confirmed. Returns whether nothing measurable is left in it.
 */
static bool narrow(struct search *search, struct bisect_finding *finding)
{
    struct path path = {0};
    *PUSH(search->arena, &path) = search->whole = (struct range){finding->good, finding->bad};
    for (size_t attempt = 0; attempt < COUNT_OF(needed_scores) && !has_ended(search);) {
        search->bisection->needed_score = needed_scores[attempt];
        descend(search, &path);
        const struct range last = path.items[path.count - 1];
        if (path.count == 1 || confirm(search, last, followed_threshold(search), finding))
            return !has_ended(search);
        if (search->bisection->end.status == STEP_STOPPED) {
            finding->reached_low = last.low;
            finding->reached_high = last.high;
            return false;
        }
        if (!has_skipped_end(search, last) && ++attempt < COUNT_OF(needed_scores))
            path.count = 1;
    }
    for (size_t i = path.count - 1; i-- > 1;)
        if (confirm(search, path.items[i], followed_threshold(search), finding))
            break;
    return false;
}

/* Half of the width of a confirmed change's interval, on the scale of log_change_size(). */
static double log_error(const struct paired_judgement *judgement)
{
    return fabs(log_change_size(judgement->high) - log_change_size(judgement->low)) / 2;
}

/* The threshold for the ranges beside a finding; NAN if the finding explains enough of the whole's change.
 * A remainder counts if it is a quarter of the whole, or more than the two changes' errors can account for.
 */
static double remainder_threshold(const struct search *search, const struct bisect_finding *whole,
                                  const struct bisect_finding *part)
{
    const double threshold = followed_threshold(search);
    const double total = log_change_size(whole->row->judgement.change);
    if (isinf(total))
        return threshold;
    const double error = hypot(log_error(&whole->row->judgement), log_error(&part->row->judgement));
    const double least = fmax(log1p(threshold), fmin(total / 4, error));
    if (total - log_change_size(part->row->judgement.change) < least)
        return NAN;
    return fmax(threshold, whole->row->judgement.rose ? expm1(least) : -expm1(-least));
}

static int compare_findings(const void *a, const void *b)
{
    return COMPARE(((const struct bisect_finding *)a)->bad, ((const struct bisect_finding *)b)->bad);
}

/* Narrows each finding in turn, and adds the ranges beside it that regress too. Those beside a gradual
 * change are left as they are: more searches would only cut it into arbitrary pieces. */
static void search_findings(struct search *search)
{
    struct bisection *bisection = search->bisection;
    *PUSH(search->arena, &bisection->queue) = finding_of(bisection->comparison, bisection->followed);
    while (bisection->begun < bisection->queue.count) {
        const struct bisect_finding whole = bisection->queue.items[bisection->begun++];
        struct bisect_finding part = whole, remainder;
        const bool is_step = narrow(search, &part);
        *PUSH(search->arena, &bisection->findings) = part;
        const double threshold = remainder_threshold(search, &whole, &part);
        const struct range beside[] = {{whole.good, part.good}, {part.bad, whole.bad}};
        for (size_t j = 0; j < COUNT_OF(beside) && !isnan(threshold); j++) {
            if (confirm(search, beside[j], threshold, &remainder))
                *(is_step ? PUSH(search->arena, &bisection->queue)
                          : PUSH(search->arena, &bisection->findings)) = remainder;
        }
        sort_items(bisection->findings.items, bisection->findings.count, sizeof part, compare_findings);
    }
}

void bisect_search(struct arena *arena, const struct executor *executor, const struct paired_options *options,
                   struct bisection *bisection)
{
    const struct range all = {0, executor->version_count - 1};
    struct search search = {arena, executor, options, bisection, all, .seed = hash_word(options->seed, 0)};
    bisection->states = NEW(arena, enum version_state, executor->version_count);
    bisection->failures = NEW(arena, struct step_result, executor->version_count);
    show_range(&search, PHASE_ENDS, all);

    struct paired_options for_ends = *options;
    for_ends.has_enough_pairs = ends_have_enough_pairs;
    const struct paired_comparison *ends = compare_range(&search, all, for_ends);
    if (ends->pairs)
        bisection->states[all.low] = bisection->states[all.high] = VERSION_MEASURED;
    bisection->followed = choose_followed_row(ends, &options->selection);
    if (bisection->followed)
        search_findings(&search);
    else
        *PUSH(arena, &bisection->findings) = (struct bisect_finding){OUTCOME_NONE, all.low, all.high, ends,
                                                                     .row = choose_explaining_row(ends)};
    bisection->phase = PHASE_DONE;
    arena_release(&search.step_arena);
}

/* Each halving takes a warm-up and its rounds, and the confirmation a warm-up and its pairs. */
size_t bisect_expected_executions(size_t commits)
{
    const double halving = 1 + POSITION_COUNT * needed_scores[0];
    return (size_t)(log2((double)commits) * halving) + SIDE_COUNT * (1 + fewest_pairs(1));
}

double bisection_remainder(const struct bisection *bisection)
{
    if (!bisection->followed || !bisection->findings.count)
        return NAN;
    double rest = log1p(bisection->followed->judgement.change),
           error = log_error(&bisection->followed->judgement);
    for (size_t i = 0; i < bisection->findings.count; i++) {
        const struct paired_judgement *part = &bisection->findings.items[i].row->judgement;
        rest -= log1p(part->change);
        error = hypot(error, log_error(part));
    }
    return isfinite(rest) && fabs(rest) > fmax(error, log1p(bisection->followed->threshold)) ? expm1(rest)
                                                                                             : NAN;
}
