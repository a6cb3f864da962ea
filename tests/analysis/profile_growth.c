/* What grew between two profiles, against figures worked out by hand. */
#include <math.h>

#include "src/analysis/profile/growth.h"
#include "src/model/profile/frame.h"
#include "src/model/profile/perf_event.h"
#include "tests/support/scratch.h"

SUITE(growth);

/* A profile whose one function has all the counts. */
static struct profile *profile_of(enum profile_kind kind, uint64_t total)
{
    struct profile *profile = NEW(&scratch, struct profile, 1);
    *profile = (struct profile){.kind = kind, .name = profile_kind_names[kind], .summary.total_count = total};
    *PUSH(&scratch, &profile->functions) = (struct function){.name = "f", .count = total, .has_count = true};
    return profile;
}

static struct growth_scale sampled(uint64_t before, double seconds_before, uint64_t after,
                                   double seconds_after)
{
    return growth_scale_of(profile_of(PROFILE_STACKS, before), seconds_before,
                           profile_of(PROFILE_STACKS, after), seconds_after);
}

/* The pooled share is 0.15, so the standard error is the root of 0.15 * 0.85 * (1/1000 + 1/1000). */
Test(growth, shares_have_the_error_of_two_proportions)
{
    const struct growth_scale scale = sampled(1000, 0, 1000, 0);
    const struct growth growth = growth_between(&scale, 100, 200);
    cr_expect_eq(scale.basis, BASIS_SHARE);
    expect_near(growth.change, 0.1);
    expect_near(growth.noise, 3 * sqrt(0.000255));
    cr_expect(growth.is_notable);
    cr_expect_not(growth_between(&scale, 100, 140).is_notable); /* 2.75 standard errors */
    cr_expect(growth_between(&scale, 100, 150).is_notable);     /* 3.38 */
}

Test(growth, a_longer_recording_is_no_growth)
{
    const struct growth_scale scale = sampled(1000, 0, 5000, 0);
    const struct growth growth = growth_between(&scale, 300, 1500);
    cr_expect(growth.change == 0 && !growth.is_notable);
}

Test(growth, a_measured_time_scales_the_shares)
{
    const struct growth_scale scale = sampled(1000, 2, 1000, 5);
    const struct growth grown = growth_between(&scale, 500, 800);
    cr_expect_eq(scale.basis, BASIS_TIME);
    expect_near(grown.before, 1);
    expect_near(grown.after, 4);
    expect_near(grown.of_whole, 0.6);
    cr_expect(grown.is_notable);
    cr_expect_not(growth_between(&scale, 500, 200).is_notable); /* 1 s both times */
    cr_expect_eq(sampled(1000, 2, 1000, 0).basis, BASIS_SHARE);
}

static enum growth_basis basis_of_event(const char *name)
{
    struct profile *profile = profile_of(PROFILE_STACKS, 1000);
    profile->name = name;
    return growth_scale_of(profile, 2, profile, 5).basis;
}

Test(growth, only_events_that_measure_time_are_scaled_by_it)
{
    static const char *const times[] = {"cycles:u",
                                        "cpu-clock:pppH",
                                        "cpu_core/cycles/",
                                        "cpu_atom/cycles:Pu/",
                                        "cpu/cpu-cycles,period=9/u",
                                        "task-clock/freq=99/"};
    static const char *const others[] = {"stalled-cycles-frontend", "cpu/cache-misses/", "page-faults:u"};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        cr_expect_eq(basis_of_event(times[i]), BASIS_TIME, "%s", times[i]);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        cr_expect_eq(basis_of_event(others[i]), BASIS_SHARE, "%s", others[i]);
}

Test(growth, an_events_scope_changes_its_count_but_its_precision_does_not)
{
    cr_expect(perf_events_count_alike("cpu-clock:pppH", "cpu-clock"));
    cr_expect(perf_events_count_alike("cpu_core/cycles:Pu/", "cpu_core/cycles/u"));
    cr_expect(perf_events_count_alike("cpu_core/cycles/", "cpu_core/cycles/P"));
    cr_expect_not(perf_events_count_alike("cycles:Pu", "cycles:P"));
    cr_expect_not(perf_events_count_alike("cpu_core/cycles/", "cpu_atom/cycles/"));
}

Test(growth, two_samples_are_never_notable)
{
    for (uint64_t total = 2; total <= 2000000; total *= 10) {
        const struct growth_scale scale = sampled(1000, 0, total, 0);
        cr_expect_not(growth_between(&scale, 0, 2).is_notable);
        cr_expect_not(growth_between(&scale, 2, 0).is_notable);
    }
}

Test(growth, exact_counts_have_no_error_but_a_floor)
{
    const struct growth_scale scale =
        growth_scale_of(profile_of(PROFILE_IR, 10000), 1, profile_of(PROFILE_IR, 10000), 2);
    cr_expect_eq(scale.basis, BASIS_COUNT);
    cr_expect_eq(growth_next_basis(&scale), BASIS_SHARE);
    cr_expect(growth_between(&scale, 5000, 5011).is_notable);
    cr_expect_not(growth_between(&scale, 5000, 5009).is_notable);
}

Test(growth, counts_that_a_period_divides_are_that_many_samples)
{
    struct frame_builder builder = {.arena = &scratch};
    struct profile *profile = profile_of(PROFILE_STACKS, 55 * UINT64_C(250000));
    for (uint64_t i = 1; i <= 10; i++)
        frame_add_stack(frame_find_or_add_child(&builder, frame_root(&builder), &"abcdefghijk"[i], 1),
                        i * 250000);
    profile->stacks = frame_root(&builder);
    const struct growth_scale scale = growth_scale_of(profile, 0, profile, 0);
    expect_near(scale.after.sample_size, 250000);
    cr_expect_not(growth_between(&scale, 0, 500000).is_notable);
}

Test(growth, only_the_time_or_rate_of_a_run_is_a_tests_time)
{
    expect_near(test_seconds(&(struct metric){.name = "time", .unit = "s"}, 3), 3);
    expect_near(test_seconds(&(struct metric){.name = "throughput", .unit = "B/s"}, 4), 0.25);
    cr_expect_eq(test_seconds(&(struct metric){.name = "throughput", .unit = "B/s"}, 0), 0);
    cr_expect_eq(test_seconds(&(struct metric){.name = "compile_time", .unit = "s"}, 3), 0);
    cr_expect_eq(test_seconds(&(struct metric){.name = "size", .unit = "B"}, 3), 0);
}

/* Twenty stacks of 250,001, 500,002 + 1, 750,003 + 2 and so on, which have no common divisor. */
static struct profile *profile_with_varying_period(uint64_t start_up_count)
{
    struct frame_builder builder = {.arena = &scratch};
    struct profile *profile = profile_of(PROFILE_STACKS, 210 * UINT64_C(250000));
    for (uint64_t i = 0; i <= 20; i++)
        frame_add_stack(
            frame_find_or_add_child(&builder, frame_root(&builder), &"abcdefghijklmnopqrstu"[i], 1),
            i < 20 ? (i + 1) * 250001 + i : start_up_count);
    profile->stacks = frame_root(&builder);
    return profile;
}

Test(growth, with_a_varying_period_the_smallest_large_count_is_one_sample)
{
    const struct growth_scale scale =
        growth_scale_of(profile_with_varying_period(0), 0, profile_with_varying_period(7), 0);
    expect_near(scale.before.sample_size, 250001);
    expect_near(scale.after.sample_size, 250001);
    cr_expect_not(growth_between(&scale, 2500000, 3500000).is_notable); /* 10 and 14 samples */
    cr_expect(growth_between(&scale, 2500000, 12500000).is_notable);    /* 10 and 50 */
}
