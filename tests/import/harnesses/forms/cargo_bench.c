/* Rust 1.95 wrote libtest.txt. Criterion.rs 0.3.6 wrote criterion.txt and the folder criterion in one run,
 * and bencher.txt in another. Warnings and a backtrace are cut out. The texts in this file are typed. */
#include "tests/support/forms.h"

SUITE(cargo_bench);

Test(cargo_bench, libtest_gives_medians_and_its_range_is_no_deviation)
{
    expect_text(columns_of("test metric status value statistic stddev", "export " FORMS "libtest.txt"),
                "*|time|fail|||\nbroken|time|fail|||\nsums::large|throughput|pass|6440000000|median|\n"
                "sums::large|time|pass|1.242166e-05|median|\nsums::small|time|pass|3.93e-09|median|");
    expect_text(exported_columns("stddev", "test a ... bench: 1,000 ns/iter (+/- 50)\n"), "");
}

Test(cargo_bench, the_bencher_form_of_criterion_has_a_deviation)
{
    expect_text(columns_of("test value stddev", "export " FORMS "bencher.txt --filter sums/bytes"),
                "sums/bytes|2.0341e-05|2.741e-06");
    expect_forms_agree("criterion", "bencher.txt", 3, 15);
}

/* The console's estimate is a slope, and not quite the mean of the folder's samples. */
Test(cargo_bench, the_console_of_criterion_pairs_with_its_folder)
{
    expect_same_run("criterion", "criterion.txt", 5, 8);
}

Test(cargo_bench, the_interval_is_kept_and_is_no_deviation)
{
    expect_text(
        exported_columns("test metric value n stddev standing",
                         "a  time:   [8 s 10 s 13 s]\nFound 2 outliers among 100 measurements (2.00%)\n"
                         "b  time:   [500.0 ms 1.0 s 1.5 s]\n"),
        "a|time|10|100||headline\na|time_high|13|||minor\na|time_low|8|||minor\n"
        "b|time|1|||headline\nb|time_high|1.5|||minor\nb|time_low|0.5|||minor");
}

static const char *verdict_of_estimates(const char *before, const char *after)
{
    write_file("1", arena_printf(&scratch, "a  time:   [%s]\n", before));
    write_file("2", arena_printf(&scratch, "a  time:   [%s]\n", after));
    return columns_of("verdict", "compare 1 2 --metric time");
}

Test(cargo_bench, the_interval_decides_without_a_count)
{
    expect_text(verdict_of_estimates("99.9 s 100 s 100.1 s", "119.9 s 120 s 120.1 s"), "regressed");
    expect_text(verdict_of_estimates("80 s 100 s 120 s", "100 s 120 s 140 s"), "unsure");
    expect_text(verdict_of_estimates("90 s 100 s 110 s", "93 s 103 s 113 s"), "unchanged");
}

Test(cargo_bench, one_log_may_have_several_targets_and_harnesses)
{
    expect_text(
        exported_columns(
            "test value",
            "running 1 test\ntest a ... \033[36mbench\033(B\033[m: 1 ns/iter (+/- 0)\ntest result: ok.\n"
            "running 1 test\ntest a ... hello\nbench: 2 ns/iter (+/- 0)\ntest result: ok.\n"
            "Benchmarking b: Analyzing\r\033[2Kb  time:   [2 Âµs 3 Âµs 4 Âµs]\n"),
        "a|1e-09\na #2|2e-09\nb|3e-06\nb|4e-06\nb|2e-06");
}

Test(cargo_bench, a_panic_fails_its_benchmark)
{
    expect_text(exported_columns("test status",
                                 "a  time:   [1 s 2 s 3 s]\nBenchmarking b: Warming up for 3 s\n"
                                 "error: bench failed, to rerun pass `--bench x`\n"),
                "*|fail\na|pass\na|pass\na|pass\nb|fail");
}

Test(cargo_bench, damaged_results_are_reported_with_their_positions)
{
    write_file(
        "r", "test a ... bench: 1 ns/iter (+/- 0)\ntest b ... bench: 1,2\nc  time:   [1 s 2\ntest d ... \n");
    const struct outcome outcome = shell("benchtop export r");
    expect_part(outcome.err, "r:2:1: skipped a damaged");
    expect_part(outcome.err, "r:3:1: skipped a damaged");
    expect_part(outcome.err, "r:4:1: skipped a damaged");
    expect_text(columns_of("test", "export r"), "a");
}

Test(cargo_bench, the_output_of_cargo_test_is_not_claimed)
{
    write_file("r", "running 1 test\ntest a ... ok\ntest result: ok. 1 passed\n");
    expect_refusal("benchtop export r", "in no known format");
}
