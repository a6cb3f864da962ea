/* The demo tells the story of samples/README.md. Figures are medians of the samples in samples/nightly. */
#include "tests/support/tmux.h"
#include "tests/support/tsv.h"

SCREEN_SUITE(demo);

Test(demo, a_few_keys_lead_from_the_regression_to_its_commit_machines_and_function)
{
    tmux_start(80, 24, "benchtop demo");
    const char *screen = see("gcc-O2  37b1351 (30 May)\n▲ 2 regressed  9 unchanged\n"
                             "▲ parse/stack_traces\n81.7 µs\n123 µs\n+51%\n▲ parse/access_log\n+15%\n"
                             "hashes, subjects and dates are simulated\nq quit");
    expect_no_part(screen, "llvm");
    press("Enter");
    see("since 30 May 2025 (37b1351)\nSimplify UTF-8 validation\nprevious n=12\ncurrent  n=12");
    press("3");
    screen = see("2 open  folded: 1 recovered, 2 improved\n30 May  37b1351\n23 Apr  f3efc1e\n"
                 "on clang-O2 (▲2), gcc-O2 (▲2)\nparse/stack_traces\nclang-O2\n+60%");
    expect_no_part(screen, "llvm");
    press("Enter");
    see("At 37b1351");
    press("P");
    see("validate_utf8 grew most\n161 µs → 257 µs");
}

Test(demo, one_test_has_two_modes)
{
    tmux_start(80, 24, "benchtop demo");
    see("q quit");
    press("/ append Enter Enter");
    see("segment/append\nunchanged\ntwo modes: 8 samples near 169.5 µs, 4 near 224.0 µs");
}

Test(demo, the_planted_changes_are_found_on_every_machine_and_no_others)
{
    static const char *const machines[] = {"gcc-O2", "clang-O2", "gcc-Os"};
    for (size_t i = 0; i < COUNT_OF(machines); i++)
        expect_text(
            columns_of("test order last_order kind verdict recovered_order",
                       arena_printf(&scratch, "changes \"$SAMPLES\"/nightly/%s --sort time", machines[i])),
            "segment/checksum|62fc108|62fc108|step|improved|\n"
            "export/redact|f3efc1e|1f63399|drift|regressed|\n"
            "index/insert|013b8dc|013b8dc|step|regressed|39cf164\n"
            "index/insert|39cf164|39cf164|step|improved|");
}

Test(demo, the_last_night_is_quiet_but_for_the_regression)
{
    const struct tsv report = tsv_parse(output_of("benchtop report \"$SAMPLES\"/nightly --format tsv"));
    size_t regressed = 0;
    for (size_t i = 0; i < report.rows.count; i++) {
        if (!text_equal(tsv_text(&report, i, "against"), "previous"))
            continue;
        const double change = tsv_number(&report, i, "change_pct");
        const bool is_regressed = text_equal(tsv_text(&report, i, "verdict"), "regressed");
        regressed += is_regressed;
        cr_expect(is_regressed ? change > 10 : change > -2 && change < 2, "%s",
                  tsv_row(&report, i, "machine test"));
        cr_expect_lt(tsv_number(&report, i, "noise_pct"), 1.5);
    }
    cr_expect_eq(regressed, 4);
}
