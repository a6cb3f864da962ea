/* What the first lines of a difference of profiles or timelines claim and assume. */
#include "tests/support/scratch.h"

SUITE(profile_headlines);

/* 1,000 of 10,000 and then 3,000 of 12,000. */
Test(profile_headlines, round_counts_state_the_size_of_a_sample_and_the_largest_change)
{
    output_of("for f in b c d e f g h i j; do echo \"main;$f 1000\"; done | tee before >after; "
              "echo 'main;a 1000' >>before; echo 'main;a 3000' >>after");
    const char *text = output_of("benchtop profile before after");
    expect_part(text, "a's share moved most: 10% → 25% (+15 pt), within error");
    expect_part(text, "Taking 1,000 as one sample.");
}

Test(profile_headlines, a_speed_up_is_not_called_growth)
{
    write_file("before", "main;a 1000\nmain;b 1000\n");
    write_file("after", "main;a 1000\nmain;b 250\n");
    const char *text = output_of("benchtop profile before after");
    expect_part(text, "\na's share grew most: 50% → 80% (+30 pt), but not its count\n");
    expect_part(text, "▼ b's share shrank most: 50% → 20% (-30 pt), count 1,000 → 250\n");
    expect_part(output_of("benchtop profile after before"), "▲ b's share grew most: 20% → 50% (+30 pt)\n");
}

Test(profile_headlines, a_rate_is_named_and_shown_as_a_time_per_unit_of_work)
{
    write_file("r.csv", "test,order,metric,value,unit\nt,1,speed,4,B/s\nt,2,speed,2,B/s\n");
    write_file("a.folded", "main;a 1000\nmain;b 1000\n");
    write_file("b.folded", "main;a 1500\nmain;b 500\n");
    output_of("benchtop import r.csv && benchtop import a.folded --order 1 --test t && "
              "benchtop import b.folded --order 2 --test t");
    expect_part(output_of("benchtop profile @1 @2"),
                "the time per unit of work (1 / speed), 250 ms → 500 ms");
}

/* The time grows by half, and so does that of the loader, whose share is 2% on both sides. */
Test(profile_headlines, frames_that_barely_moved_are_left_out_beside_a_large_growth)
{
    write_file("r.csv", "test,order,metric,value,unit\nt,1,time,4,us\nt,2,time,6,us\n");
    write_file("a.folded", "main;work 97700\nloader;a 1000\nloader;b 1000\nmain;fault 300\n");
    write_file("b.folded", "main;work 98000\nloader;a 1000\nloader;b 1000\n");
    output_of("benchtop import r.csv && benchtop import a.folded --order 1 --test t && "
              "benchtop import b.folded --order 2 --test t");
    const char *text = output_of("benchtop profile @1 @2");
    expect_part(text, "work grew most");
    expect_part(text, "4 functions barely moved");
    expect_no_part(text, "shrank");
    expect_no_part(text, " 0 s");
    expect_part(output_of("benchtop profile @1 @2 --all"), "loader");
}

static void write_timeline(const char *path, int32_t f_microseconds, int32_t g_microseconds)
{
    write_file(path,
               arena_printf(&scratch,
                            "[{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"name\":\"f\",\"ts\":0,\"dur\":%d},"
                            "{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"name\":\"g\",\"ts\":9000000,\"dur\":%d}]",
                            f_microseconds, g_microseconds));
}

/* 0.1% of 9.001 s is 9 ms. */
Test(profile_headlines, a_timeline_leads_with_growth_only_from_a_thousandth_of_the_total)
{
    write_timeline("before", 9000000, 1000);
    write_timeline("slight", 1000000, 9000);
    write_timeline("clear", 1000000, 11000);
    expect_part(output_of("benchtop trace before slight"),
                "▼ f shrank most by itself: 9.000 s → 1.000 s (-8.000 s)");
    expect_part(output_of("benchtop trace before clear"), "▲ g grew most by itself");
}
