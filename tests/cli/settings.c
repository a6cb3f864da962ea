/* `set` and `unset`, and their effect on verdicts. */
#include "tests/support/tsv.h"

static void set_up(void)
{
    scratch_open();
    write_file("a.csv",
               "order,test,metric,value,better\n1,big VectorSum,bw,8,lower\n2,big VectorSum,bw,4,lower\n"
               "1,other,bw,8,lower\n2,other,bw,4,lower\n");
    output_of("benchtop import a.csv");
}

TestSuite(settings, .init = set_up, .fini = scratch_close, .timeout = TEST_TIMEOUT_SECONDS);

static const char *verdicts(const char *arguments)
{
    return columns_of("verdict", arena_printf(&scratch, "report --rule lnt --sort test %s", arguments));
}

Test(settings, a_direction_holds_for_one_test_in_the_cache_and_in_paths_until_it_is_unset)
{
    output_of("benchtop set better higher --test VectorSum");
    expect_text(columns_of("key value test", "list settings"), "better|higher|big VectorSum");
    expect_text(verdicts(""), "regressed\nimproved");
    expect_text(verdicts("a.csv"), "regressed\nimproved");
    output_of("benchtop unset better --test VectorSum");
    expect_text(verdicts(""), "improved\nimproved");
}

Test(settings, the_narrower_setting_wins_and_the_flag_beats_both)
{
    output_of("benchtop set better lower --test other && benchtop set better higher --metric bw");
    expect_text(verdicts(""), "regressed\nimproved");
    expect_text(verdicts("--better bw=higher"), "regressed\nregressed");
}

Test(settings, a_unit_scales_the_values_and_the_last_one_holds)
{
    output_of("benchtop set unit s --metric bw && benchtop set unit ms --test other && benchtop set exact "
              "true --test other");
    expect_text(columns_of("unit exact value", "export --order 1"), "s|false|8\ns|true|0.008");
    expect_part(output_of("benchtop report --all --filter other"), "█▁");
}

Test(settings, a_setting_for_another_machine_changes_nothing)
{
    expect_part(shell("benchtop set better higher --metric bw --machine else").err, "nothing in the cache");
    expect_text(verdicts(""), "improved\nimproved");
}

Test(settings, a_unit_is_not_applied_again_to_an_export)
{
    output_of("benchtop set unit ms --metric bw && benchtop export -o e.csv");
    expect_text(columns_of("value", "export e.csv --order 1"), "0.008\n0.008");
}

Test(settings, a_machine_may_be_a_prefix_and_any_setting_can_be_unset)
{
    output_of("benchtop set better higher --metric bw --machine def");
    expect_text(verdicts(""), "regressed\nregressed");
    output_of("benchtop --db new.db set exact true --test Vec && benchtop --db new.db import a.csv && "
              "benchtop --db new.db unset exact --test Vec");
    expect_text(columns_of("key", "--db new.db list settings"), "");
}

Test(settings, mistakes_are_refused)
{
    expect_refusal("benchtop set better up --metric bw", "higher|lower");
    expect_refusal("benchtop set colour red --metric bw", "there are better, unit, exact");
    expect_refusal("benchtop set better higher", "--metric or --test");
    expect_refusal("benchtop set better higher --test e", "several tests");
    expect_refusal("benchtop unset unit --metric bw", "no such setting");
}
