/* Ways in which similar tools have mistaken noise for a change, or the reverse. */
#include <math.h>

#include "tests/support/noise.h"
#include "tests/support/tmux.h"

SCREEN_SUITE(noise_pitfalls);

static const char *first_report_row(const char *columns, const char *values)
{
    write_series("a.csv", values);
    const struct tsv tsv = tsv_parse(output_of("benchtop report a.csv --format tsv"));
    return tsv_row(&tsv, 0, columns);
}

Test(noise_pitfalls, too_few_samples_are_not_no_change)
{
    expect_text(first_report_row("verdict change_pct noise_pct n_reference n_current", "8 | 5"),
                "unsure|-37.5||1|1");
    expect_part(output_of("benchtop report a.csv"), "too few samples: 1, 1");
    expect_part(first_report_row("why", "8 | 5"), "3 more samples or 2 more runs a side");
    expect_text(first_report_row("verdict note", "8 8.1 7.9 | 5 5.1 4.9"), "unsure|too few samples: 3, 3");
    expect_text(first_report_row("verdict", "8 8 8 | 5 5 5"), "unsure");
    expect_text(first_report_row("verdict", "8, 8.1, 7.9 | 5, 5.1, 4.9"), "improved");
    expect_text(first_report_row("verdict", "8, 9, 7.2 | 5, 6.2, 4.9"), "improved");
}

Test(noise_pitfalls, two_hundred_unchanged_benchmarks_are_rarely_flagged)
{
    static const uint32_t samples[] = {1, 3, 5, 10, 30};
    size_t flagged = 0;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        simulate_history("a.csv", (struct history_plan){200, 2, samples[seed % 5], 0.03, .seed = seed});
        const char *verdicts = columns_of("verdict", "report a.csv");
        flagged += count_lines(verdicts, "regressed") + count_lines(verdicts, "improved");
        cr_expect_geq(count_lines(verdicts, "unchanged"), 190);
    }
    cr_expect_leq(flagged, 2);
}

#define LOWER "10 10.1 10.2 20 20.1 | "

Test(noise_pitfalls, a_median_that_jumps_between_clusters_is_no_regression)
{
    expect_text(first_report_row("verdict", LOWER LOWER LOWER LOWER LOWER "10 10.1 20 20.1 20.2"), "unsure");
    expect_text(first_report_row("verdict", LOWER "10 10.1 20 20.1 20.2"), "unsure");
    tmux_start(160, 45, "benchtop history a a.csv --explore");
    see("Within-run evidence\nMann-Whitney p = 0.72 (exact)\nHodges-Lehmann");
    press("G");
    see("10.1\n20.2");
}

Test(noise_pitfalls, one_lucky_run_is_no_lasting_change)
{
    expect_text(first_report_row("verdict change_pct", "50 | 51 | 49 | 50 | 25 | 50"), "unchanged|100");
    expect_part(first_report_row("why", "50 | 51 | 49 | 50 | 25 | 50"), "the reference was an odd run");
    expect_text(columns_of("order", "changes a.csv"), "");
    expect_part(output_of("benchtop history a a.csv"), "odd: 5");
}

Test(noise_pitfalls, a_slow_drift_is_reported_in_total)
{
    struct texts values = {0};
    for (int i = 0; i < 11; i++)
        *PUSH(&scratch, &values) = arena_printf(&scratch, "%.17g", 100 * pow(1.02, i));
    write_series("a.csv", texts_join(&scratch, &values, "|"));
    expect_text(columns_of("kind previous_order last_order verdict", "changes a.csv --threshold 5"),
                "drift|1|11|regressed");
    expect_part(output_of("benchtop history a a.csv --threshold 5"), "+22% drift over 1..11");
}

Test(noise_pitfalls, the_same_binary_marks_run_time_and_not_compile_time)
{
    struct texts rows = {0};
    for (int order = 1; order <= 5; order++)
        *PUSH(&scratch, &rows) =
            arena_printf(&scratch, "%d,a,execution_time,%d,abc\n%d,a,compile_time,%d,abc\n", order,
                         order < 5 ? 100 : 106, order, order < 5 ? 100 : 130);
    write_file("a.csv",
               arena_printf(&scratch, "order,test,metric,value,hash\n%s", texts_join(&scratch, &rows, "")));
    expect_part(columns_of("metric verdict note", "report a.csv"),
                "compile_time|regressed|\nexecution_time|unsure|same binary");
    tmux_start(80, 24, "benchtop a.csv");
    expect_part(line_with(see("same binary"), "same binary"), "+6.0%");
}
