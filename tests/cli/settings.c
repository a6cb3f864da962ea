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
    expect_part(output_of("benchtop report --all --filter other"), "8.00 ms  4.00 ms");
    expect_part(output_of("benchtop report --all --filter other"), "▇▁");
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
    expect_refusal("benchtop set better up --metric bw", "not one of higher, lower");
    expect_refusal("benchtop set colour red --metric bw", "there are better, unit, exact");
    expect_refusal("benchtop set better higher", "--metric or --test");
    expect_refusal("benchtop set better higher --test e", "several tests");
    expect_refusal("benchtop unset unit --metric bw", "no such setting");
}

static void import_wall_and_cpu_times(void)
{
    write_file("t.csv", "machine,order,test,metric,value,unit,standing\n"
                        "t,1,a,real_time,4,s,headline\nt,2,a,real_time,2,s,headline\n"
                        "t,1,a,cpu_time,4,s,minor\nt,2,a,cpu_time,3,s,minor\n");
    output_of("benchtop import t.csv");
}

#define STANDINGS(arguments) columns_of("metric standing", "report --rule lnt --machine t " arguments)

Test(settings, a_headline_leads_the_report_and_travels_in_a_bundle_until_it_is_unset)
{
    import_wall_and_cpu_times();
    output_of("benchtop set headline real_time --machine t && benchtop set headline cpu_time --machine t");
    expect_text(columns_of("key value machine", "list settings"), "headline|cpu_time|t");
    expect_text(STANDINGS(""), "cpu_time|headline\nreal_time|");
    expect_part(output_of("benchtop report --machine t"), "geomean  cpu_time -25%");
    output_of("benchtop export -o t.btop && benchtop unset headline --machine t");
    expect_text(STANDINGS(""), "real_time|headline\ncpu_time|minor");
    expect_text(STANDINGS("t.btop"), "cpu_time|headline\nreal_time|");
    expect_refusal("benchtop unset headline --machine t", "there is no such setting");
}

Test(settings, a_headline_for_all_machines_leaves_those_without_its_metric_alone)
{
    import_wall_and_cpu_times();
    output_of("benchtop set headline bw");
    expect_text(STANDINGS(""), "real_time|headline\ncpu_time|minor");
    expect_text(columns_of("standing", "report --metric bw"), "headline\nheadline");
    expect_part(shell("benchtop set headline nonesuch").err, "nothing in the cache has those names");
    expect_refusal("benchtop set headline bw --test other", "headline takes only --machine");
    expect_refusal("benchtop set headline", "headline needs a value");
}

Test(settings, a_headline_changes_no_verdict)
{
    write_file("t.csv",
               "order,test,metric,value,unit,standing\n1,a,time,0.001,s,headline\n2,a,time,0.002,s,headline\n"
               "1,a,wait,1,s,\n2,a,wait,1,s,\n");
    const char *before = verdicts("t.csv --metric time");
    output_of("benchtop set headline wait");
    expect_text(before, "regressed");
    expect_text(verdicts("t.csv --metric time"), before);
}
