/* The noise band of a history, and the point at which a verdict's change began. */
#include "src/analysis/noise_band.h"

#include <math.h>

#include "tests/support/scratch.h"

SUITE(noise_band);

/* A history with one sample for each order; NAN is a gap. */
static struct history_summary history_of(enum exactness exactness, const double *values, size_t count)
{
    struct metric *metric = NEW(&scratch, struct metric, 1);
    struct machine *machine = NEW(&scratch, struct machine, 1);
    *metric = (struct metric){.name = "time", .unit = "s", .exactness = exactness};
    *machine = (struct machine){.orders = NEW(&scratch, struct order, count),
                                .order_count = count,
                                .runs = NEW(&scratch, struct run_entry, count),
                                .run_count = count};
    const struct history history = {machine, "t", metric, NEW(&scratch, struct measurement *, count)};
    for (size_t i = 0; i < count; i++) {
        machine->runs[i] = (struct run_entry){.order = &machine->orders[i], .number = 1};
        machine->orders[i] =
            (struct order){.label = "r", .runs = &machine->runs[i], .run_count = 1, .machine = machine};
        if (isnan(values[i]))
            continue;
        history.runs[i] = NEW(&scratch, struct measurement, 1);
        history.runs[i]->metric = metric;
        *PUSH(&scratch, &history.runs[i]->samples) = values[i];
    }
    return history_summary_of(&scratch, &history);
}

static struct changes one_change(struct change change)
{
    struct changes changes = {0};
    *PUSH(&scratch, &changes) = change;
    return changes;
}

static struct judgement judgement_of(enum verdict verdict, double reference, double current, double limit)
{
    return (struct judgement){verdict,       reference,     current, current / reference - 1,
                              .noise = 0.01, .limit = limit};
}

static void expect_range(struct value_range range, double low, double centre, double high)
{
    expect_near(range.low, low);
    expect_near(range.centre, centre);
    expect_near(range.high, high);
}

/* The level is 100, and the limit 10% above the reference of 102. */
Test(noise_band, the_edge_that_faces_a_rise_is_the_verdicts_limit)
{
    static const double values[] = {100, 98, 100, 100, 102, 130};
    const struct history_summary summary = history_of(MEASURED, values, COUNT_OF(values));
    const struct judgement judgement = judgement_of(VERDICT_REGRESSED, 102, 130, 0.1);
    const struct noise_band band =
        noise_band_of(&scratch, &summary, &(struct changes){0}, (struct judged_points){&judgement, 4, 5});
    expect_near(band.limit, 112.2);
    for (size_t i = 0; i < COUNT_OF(values); i++)
        expect_range(band.ranges[i], 10000 / 112.2, 100, 112.2);
}

Test(noise_band, the_edge_that_faces_a_fall_is_the_verdicts_limit)
{
    static const double values[] = {100, 100, 100, 50};
    const struct history_summary summary = history_of(MEASURED, values, COUNT_OF(values));
    const struct judgement judgement = judgement_of(VERDICT_IMPROVED, 100, 50, 0.2);
    const struct noise_band band =
        noise_band_of(&scratch, &summary, &(struct changes){0}, (struct judged_points){&judgement, 2, 3});
    expect_near(band.limit, 80);
    expect_range(band.ranges[3], 80, 100, 125);
}

/* A noise of 1% gives a ratio of e to the 0.024. */
Test(noise_band, an_earlier_level_has_a_band_of_its_own)
{
    static const double values[] = {49, 50, 51, 100, 100, 100, 101};
    const struct history_summary summary = history_of(MEASURED, values, COUNT_OF(values));
    const struct changes changes =
        one_change((struct change){.before = 50, .after = 100, .previous = 2, .first = 3, .last = 3});
    const struct judgement judgement = judgement_of(VERDICT_UNCHANGED, 100, 101, 0.25);
    const struct noise_band band =
        noise_band_of(&scratch, &summary, &changes, (struct judged_points){&judgement, 5, 6});
    expect_range(band.ranges[2], 50 * exp(-0.024), 50, 50 * exp(0.024));
    expect_range(band.ranges[3], 80, 100, 125);
    cr_expect_eq(level_start(&changes, 2), 0);
    cr_expect_eq(level_start(&changes, 3), 3);
}

Test(noise_band, the_band_follows_a_drift)
{
    static const double values[] = {100, 102, 100, 111, 119, 131, 140, 143, 140};
    const struct history_summary summary = history_of(MEASURED, values, COUNT_OF(values));
    const struct changes changes = one_change(
        (struct change){.is_drift = true, .before = 100, .after = 140, .previous = 2, .first = 3, .last = 6});
    const struct noise_band band = noise_band_of(&scratch, &summary, &changes, (struct judged_points){0});
    static const double levels[] = {100, 100, 100, 110, 120, 130, 140, 140, 140};
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        expect_near(band.ranges[i].centre, levels[i]);
}

/* Every jump is ln 1.02 = 0.0198 up or down. As a normal deviation that is 1.4826 times as much, and for one
 * point 1/√2 of that: 0.02076. So the band reaches e to the 2.4 × 0.02076 = 1.0511. */
Test(noise_band, without_a_verdict_the_jumps_give_the_width)
{
    static const double values[] = {100, 102, 100, 102, 100, 102, 100};
    const struct history_summary summary = history_of(MEASURED, values, COUNT_OF(values));
    const struct noise_band band =
        noise_band_of(&scratch, &summary, &(struct changes){0}, (struct judged_points){0});
    cr_expect(isnan(band.limit));
    cr_expect_float_eq(band.width, 0.0511, 1e-4);
    cr_expect_float_eq(band.ranges[0].high, 105.11, 0.01);
}

Test(noise_band, an_exact_or_short_history_has_no_band)
{
    static const double values[] = {100, 102, 100, 102, 100, 102, 100};
    const struct history_summary summaries[] = {history_of(EXACT, values, COUNT_OF(values)),
                                                history_of(MEASURED, values, 4)};
    for (size_t i = 0; i < COUNT_OF(summaries); i++) {
        const struct noise_band band =
            noise_band_of(&scratch, &summaries[i], &(struct changes){0}, (struct judged_points){0});
        cr_expect(isnan(band.width) && isnan(band.ranges[0].low) && isnan(band.ranges[0].high));
    }
}

Test(noise_band, a_change_began_where_the_values_last_left_the_band)
{
    static const double values[] = {100, 130, 100, 128, NAN, 131, 130};
    const struct history_summary summary = history_of(MEASURED, values, COUNT_OF(values));
    const struct judgement regressed = judgement_of(VERDICT_REGRESSED, 100, 130, 0.1),
                           unchanged = judgement_of(VERDICT_UNCHANGED, 100, 130, 0.5);
    const struct changes none = {0};
    cr_expect_eq(change_onset(&summary, &none, (struct judged_points){&regressed, 0, 6}), 3);
    cr_expect_eq(change_onset(&summary, &none, (struct judged_points){&unchanged, 0, 6}), SIZE_MAX);
    cr_expect_eq(change_onset(&summary, &none, (struct judged_points){&regressed, 6, 0}), SIZE_MAX);
}

Test(noise_band, a_lasting_step_dates_the_change_despite_a_later_dip)
{
    static const double values[] = {100, 100, 130, 130, 105, 130};
    const struct history_summary summary = history_of(MEASURED, values, COUNT_OF(values));
    const struct changes changes =
        one_change((struct change){.before = 100, .after = 130, .previous = 1, .first = 2, .last = 2});
    const struct judgement judgement = judgement_of(VERDICT_REGRESSED, 100, 130, 0.1);
    cr_expect_eq(change_onset(&summary, &changes, (struct judged_points){&judgement, 0, 5}), 2);
}

Test(noise_band, the_reference_level_starts_after_two_values_that_lie_far_off)
{
    const struct judgement judgement = {.reference = 100, .limit = 0.05};
    const double centres[] = {200, 200, NAN, 201, 100, 150, 50, 101, 99};
    cr_expect_eq(reference_level_start(centres, COUNT_OF(centres), &judgement), 4);
    cr_expect_eq(reference_level_start(centres + 3, COUNT_OF(centres) - 3, &judgement), 0);
}

/* The jumps' median size is ln 1.02, which gives 1.0511 as above. The limit is 98.1% below 5,000, or 95. */
Test(noise_band, an_odd_reference_widens_the_band_only_from_there_on)
{
    static const double values[] = {100, 102, 100, 102, 100, 102, 100, 100, 5000, 100};
    const struct history_summary summary = history_of(MEASURED, values, COUNT_OF(values));
    const struct judgement judgement = judgement_of(VERDICT_UNCHANGED, 5000, 100, 0.981);
    const struct noise_band band =
        noise_band_of(&scratch, &summary, &(struct changes){0}, (struct judged_points){&judgement, 8, 9});
    for (size_t i = 0; i < 8; i++)
        cr_expect_float_eq(band.ranges[i].high, 105.11, 0.01);
    expect_range(band.ranges[8], 95, 100, 5000);
    expect_range(band.ranges[9], 95, 100, 5000);
}
