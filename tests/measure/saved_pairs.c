/* Pairs in the cache and in bundles, and what other commands make of them. */
#include "tests/support/database.h"
#include "tests/support/seeded_benchmark.h"

SUITE(saved_pairs);

#define FIGURES "test verdict change_pct pairs low_pct high_pct"

static const char *figures_of(const char *tsv)
{
    const struct tsv table = tsv_parse(tsv);
    const char *text = "";
    for (size_t i = 0; i < table.rows.count; i++)
        text = arena_printf(&scratch, "%s%s\n", text, tsv_row(&table, i, FIGURES));
    return text;
}

static void save(const char *arguments)
{
    const struct outcome outcome = run_seeded(arguments);
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
}

Test(saved_pairs, every_way_of_opening_them_gives_the_figures_of_run)
{
    const char *figures = figures_of(run_seeded(SLOWER " --threshold 0.05 --save --format tsv").out);
    expect_part(figures, "BenchmarkWork|regressed|");
    output_of("benchtop set threshold 50 && benchtop export -o a.btop && benchtop --db b.db import a.btop && "
              "benchtop --db b.db export -o b.btop");
    static const char *const ways[] = {
        "report",           "compare @old @new", "compare --last 2",    "./a.btop",
        "--db b.db report", "report b.btop",     "report a.btop b.btop"};
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        cr_expect_str_eq(figures_of(output_of("benchtop %s --format tsv", ways[i])), figures, "%s", ways[i]);
    expect_part(columns_of("test verdict", "compare @new @old"), "BenchmarkWork|improved");
    expect_part(columns_of("test verdict", "report --threshold 15"), "BenchmarkWork|unchanged");
    expect_no_part(output_of("benchtop report --rule noise --format tsv"), "low_pct");
}

Test(saved_pairs, a_bundle_has_the_pairs_and_no_private_path)
{
    const struct outcome outcome =
        run_seeded("\"sh $PWD/bench old 1000\" \"sh $PWD/bench new 1100\" -o x.btop "
                   "--machine box --fail-on regressed");
    cr_expect_eq(outcome.status, 1);
    expect_part(outcome.out, "Gate failed");
    expect_text(columns_of("machine verdict pairs", "report x.btop"),
                "box-pairs|regressed|9\nbox-pairs|unchanged|8");
    expect_text(output_of("grep -c \"${PWD##*/}\" x.btop; find . -name '*.db'"), "0\n");
    expect_refusal("benchtop run true true -o x.btop", "would overwrite");
}

Test(saved_pairs, a_command_that_is_not_utf8_can_be_bundled)
{
    save("'sh bench old 1000 #\xff' 'sh bench new 1000' --filter Idle -o x.btop");
    expect_part(columns_of("reference_order", "report x.btop"), "1000 #\xef\xbf\xbd");
}

Test(saved_pairs, the_same_versions_twice_are_two_comparisons)
{
    save(SLOWER " --save");
    save("'sh bench old 1000' 'sh bench new 1100' --save --better time=higher --filter Work");
    expect_text(columns_of("against test verdict n_current", "report"), "previous|BenchmarkWork|improved|8");
    expect_text(output_of("benchtop list runs --format tsv | wc -l"), "5\n");
}

Test(saved_pairs, they_stay_out_of_a_history_and_its_gate)
{
    write_file("nightly.csv",
               "machine,order,test,value,unit\nci,1,BenchmarkWork,1,s\nci,2,BenchmarkWork,1,s\n");
    const char *before = output_of("benchtop import nightly.csv >&2 && benchtop export --machine ci");
    save(SLOWER " --save --machine ci");
    save(SLOWER " --save --machine ci");
    expect_text(output_of("benchtop export --machine ci"), before);
    expect_text(columns_of("machine", "changes"), "");
    expect_no_part(output_of("benchtop changes"), "BenchmarkWork");
    expect_part(output_of("benchtop report --fail-on regressed 2>&1"),
                "left out the saved pairs of ci-pairs");
    cr_expect_eq(shell("benchtop report --fail-on regressed --machine ci-pairs").status, 1);
    output_of("benchtop import nightly.csv --machine pairs");
    expect_refusal("benchtop run true true --save", "would add pairs to the history of pairs");
}

Test(saved_pairs, tests_on_one_side_keep_their_verdicts)
{
    const char *figures =
        figures_of(run_seeded("'sh bench old 1 \"echo BenchmarkGone 1 5 ns/op\"' "
                              "'sh bench new 1 \"echo BenchmarkNew 1 5 ns/op\"' --save --format tsv")
                       .out);
    expect_part(figures, "BenchmarkGone|removed||||\nBenchmarkNew|added||||\n");
    expect_text(figures_of(output_of("benchtop report --format tsv")), figures);
}

static void set_parameter(const char *key, const char *value)
{
    sql_on("c.db",
           arena_printf(&scratch, "UPDATE parameter SET value = '%s' WHERE key = 'pairs_%s'", value, key));
}

Test(saved_pairs, parameters_out_of_range_leave_ordinary_runs)
{
    static const char *const faults[][3] = {
        {"tested_rows", "0", "2"},    {"tested_rows", "1e99", "2"}, {"tested_rows", "1.5", "2"},
        {"threshold", "nan", "0.02"}, {"threshold", "-1", "0.02"},  {"side", "new", "new"},
    };
    save(SLOWER " --save --db c.db");
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        set_parameter(faults[i][0], faults[i][1]);
        expect_part(output_of("benchtop --db c.db report"), "rule noise");
        set_parameter(faults[i][0], faults[i][2]);
    }
}

/* 9 pairs cannot show a regression among a million rows. */
Test(saved_pairs, too_few_pairs_leave_the_gate_undecided)
{
    save(SLOWER " --save --db c.db");
    set_parameter("tested_rows", "1000000");
    const struct outcome outcome = shell("benchtop --db c.db report --fail-on regressed");
    cr_expect_eq(outcome.status, 2);
    expect_part(outcome.out, "Gate undecided: BenchmarkWork (time) has 9 pairs, too few");
}

/* One pair in 13 is faster: 14 * 13 / 2^13 is below 0.05 / 2, but not below 0.05 / 8. */
Test(saved_pairs, a_large_slowdown_that_only_the_table_keeps_unsure_leaves_the_gate_undecided)
{
    save("'sh bench old 1000' 'sh bench new 1000 \"set -- 0 \\$((n == 1 ? 950 : 1300))\"' --save --db c.db");
    set_parameter("tested_rows", "8");
    expect_part(shell("benchtop --db c.db report --fail-on regressed").out,
                "Gate undecided: BenchmarkWork (time) is at +30%, and still unsure after 13 pairs.");
    cr_expect_eq(shell("benchtop --db c.db report --better time=higher --fail-on regressed").status, 0);
}

Test(saved_pairs, too_few_failures_of_the_new_side_leave_the_gate_undecided)
{
    save("'sh bench old 1000' 'sh bench new 1000 \"test \\$((n % 2)) = 0 || exit 1\"' --from go --save --db "
         "c.db");
    set_parameter("failures", "2");
    expect_part(shell("benchtop --db c.db report --fail-on failed").out,
                "Gate undecided: only the new side failed in 2 pairs");
}
