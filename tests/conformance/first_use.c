/* The noise rule on real files that come without any history. */
#include "tests/support/tsv.h"

SUITE(first_use);

/* The names of the tests that `compare` gives this verdict. */
static const char *tests_with_verdict(const char *verdict, const char *arguments)
{
    return output_of("cd \"$CORPUS\"/runs && benchtop compare %s --format tsv --sort test | awk -F'\\t' '$7 "
                     "== \"%s\" { print $4 }'",
                     arguments, verdict);
}

Test(first_use, a_doubled_sort_is_the_only_regression)
{
    expect_text(
        tests_with_verdict(
            "regressed",
            "google-benchmark/demo-base.json google-benchmark/demo-sort-doubled.json --metric real_time"),
        "BM_Sort/256\nBM_Sort/1024\nBM_Sort/4096\n");
}

Test(first_use, a_rerun_on_a_gpu_has_no_regression_beyond_a_tick_of_its_timer)
{
    expect_text(tests_with_verdict("regressed", "nvbench/jsonbin-2026/copy1d_run[12].json"), "");
    const struct tsv reversed =
        tsv_parse(output_of("cd \"$CORPUS\"/runs/nvbench/jsonbin-2026 && benchtop compare copy1d_run2.json "
                            "copy1d_run1.json --format tsv"));
    cr_expect_geq(reversed.rows.count, 72);
    for (size_t i = 0; i < reversed.rows.count; i++)
        if (text_equal(tsv_text(&reversed, i, "verdict"), "regressed"))
            cr_expect_leq(tsv_number(&reversed, i, "change_pct"), 5);
}

Test(first_use, three_runs_a_side_show_what_optimisation_gains)
{
    static const char arguments[] =
        "lit/stanford-O0-run?.json vs lit/stanford-O3-run?.json --metric exec_time";
    static const char *const faster[] = {"/FloatMM", "/Puzzle", "/Treesort", "/Quicksort", "/Towers"};
    for (size_t i = 0; i < COUNT_OF(faster); i++)
        expect_part(tests_with_verdict("improved", arguments), faster[i]);
    expect_text(tests_with_verdict("regressed", arguments), "");
}
