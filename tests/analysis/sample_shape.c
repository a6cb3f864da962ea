/* Warm-ups, two modes and outliers among the samples of one measurement. */
#include "src/analysis/sample_shape.h"

#include "tests/support/scratch.h"

SUITE(sample_shape);

static struct sample_shape shape_of(enum direction better, const double *values, size_t count)
{
    const struct metric metric = {.name = "m", .unit = "", .better = better};
    struct measurement measurement = {.metric = &metric};
    for (size_t i = 0; i < count; i++)
        *PUSH(&scratch, &measurement.samples) = values[i];
    const struct spread spread = spread_of(&scratch, "current", &measurement);
    return sample_shape_of(&scratch, &spread);
}

static void expect_plain(struct sample_shape shape)
{
    cr_expect_eq(shape.warm_up, 0);
    cr_expect_not(shape.has_two_modes);
    cr_expect_eq(shape.outliers, 0);
}

Test(sample_shape, slow_first_samples_are_a_warm_up_and_not_outliers)
{
    static const double values[] = {200, 150, 130, 100, 101, 99, 100, 101, 99, 100, 101, 99};
    const struct sample_shape shape = shape_of(BETTER_LOWER, values, COUNT_OF(values));
    cr_expect_eq(shape.warm_up, 3);
    expect_near(shape.warm_up_change, 0.5); /* medians of 150 and 100 */
    cr_expect_not(shape.has_two_modes);
    cr_expect_eq(shape.outliers, 0);
}

Test(sample_shape, a_warm_up_is_on_the_worse_side)
{
    static const double values[] = {60, 100, 101, 99, 100, 101, 99, 100, 101, 99};
    const struct sample_shape rate = shape_of(BETTER_HIGHER, values, COUNT_OF(values)),
                              time = shape_of(BETTER_LOWER, values, COUNT_OF(values));
    cr_expect_eq(rate.warm_up, 1);
    expect_near(rate.warm_up_change, -0.4);
    cr_expect_eq(time.warm_up, 0);
    cr_expect_eq(time.outliers, 1);
}

/* The quartiles are 99.75 and 101, so the fences are 97.875 and 102.875. The median is 100. */
Test(sample_shape, a_first_spike_that_recurs_is_an_outlier)
{
    static const double values[] = {140, 100, 101, 99, 100, 101, 99, 150, 100, 101, 99, 100};
    const struct sample_shape shape = shape_of(BETTER_LOWER, values, COUNT_OF(values));
    cr_expect_eq(shape.warm_up, 0);
    cr_expect_not(shape.has_two_modes);
    cr_expect_eq(shape.outliers, 2);
    expect_near(shape.farthest_change, 0.5);
}

Test(sample_shape, two_groups_are_two_modes)
{
    static const double values[] = {100, 150, 101, 99, 151, 100, 102, 149, 98, 100, 152, 148};
    const struct sample_shape shape = shape_of(BETTER_LOWER, values, COUNT_OF(values));
    cr_assert(shape.has_two_modes);
    cr_expect_eq(shape.modes[0].count, 7);
    expect_near(shape.modes[0].centre, 100);
    cr_expect_eq(shape.modes[1].count, 5);
    expect_near(shape.modes[1].centre, 150);
    cr_expect_eq(shape.outliers, 0);
}

Test(sample_shape, the_ticks_of_a_clock_are_not_two_modes)
{
    static const double values[] = {1000, 1001, 1000, 1001, 1001, 1000, 1000, 1001, 1000, 1001, 1001, 1000};
    expect_plain(shape_of(BETTER_LOWER, values, COUNT_OF(values)));
}

Test(sample_shape, an_even_drift_has_no_shape_to_name)
{
    double values[60];
    for (size_t i = 0; i < COUNT_OF(values); i++)
        values[i] = 100 + (double)i;
    expect_plain(shape_of(BETTER_LOWER, values, COUNT_OF(values)));
}

Test(sample_shape, too_few_samples_have_no_shape)
{
    static const double values[] = {200, 100, 101, 99};
    for (size_t count = 0; count <= COUNT_OF(values); count++)
        expect_plain(shape_of(BETTER_LOWER, values, count));
}

/* Each sample is a sum of four even draws, which is close to normal. */
Test(sample_shape, plain_noise_is_seldom_given_a_warm_up_or_two_modes)
{
    uint64_t seed = 3;
    size_t named = 0;
    for (size_t round = 0; round < 1000; round++) {
        double values[40] = {0};
        for (size_t i = 0; i < 4 * COUNT_OF(values); i++)
            values[i / 4] += 1000 + random_below(&seed, 1000);
        const struct sample_shape shape = shape_of(BETTER_LOWER, values, 10 + round % 31);
        named += shape.warm_up || shape.has_two_modes;
    }
    cr_expect_lt(named, 30);
}

Test(sample_shape, two_ticks_that_are_5_per_cent_apart_are_not_two_modes)
{
    double values[30];
    for (size_t i = 0; i < COUNT_OF(values); i++)
        values[i] = i % 3 == 1 ? 21e-9 : 20e-9;
    cr_expect_not(shape_of(BETTER_LOWER, values, COUNT_OF(values)).has_two_modes);
    for (size_t i = 0; i < COUNT_OF(values); i++)
        values[i] = i % 3 == 1 ? 27e-9 : 20e-9;
    cr_expect(shape_of(BETTER_LOWER, values, COUNT_OF(values)).has_two_modes);
}

Test(sample_shape, two_groups_in_sequence_are_phases)
{
    double values[30];
    for (size_t i = 0; i < COUNT_OF(values); i++)
        values[i] = (i < 12 ? 149 : 99) + (double)(i % 3);
    const struct sample_shape shape = shape_of(BETTER_LOWER, values, COUNT_OF(values));
    expect_plain(shape);
    cr_expect_eq(shape.first_phase, 12);
    expect_near(shape.first_phase_change, 0.5);
}
