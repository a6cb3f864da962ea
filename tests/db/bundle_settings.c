/* Nothing in a colleague's bundle switches off the gate of a machine that the user has. */
#include "tests/support/database.h"
#include "tests/support/tsv.h"

SUITE(bundle_settings);

#define GATE "benchtop report --machine m --rule lnt --fail-on regressed"

/* Makes mine.db, and b.btop from a cache changed by `command`. Both have the machine m, where the test a has
 * become slower; only the bundle has n. */
static void make_colleagues_bundle(const char *command)
{
    write_file("m.csv", "machine,order,test,value,unit\nm,1,a,1,s\nm,2,a,1,s\nm,3,a,2,s\n");
    output_of("rm -f *.db b.btop; sed s/^m,/n,/ m.csv >n.csv && benchtop import --db mine.db m.csv && "
              "benchtop import --db theirs.db m.csv n.csv && benchtop %s --db theirs.db && "
              "benchtop export --db theirs.db -o b.btop",
              command);
}

Test(bundle_settings, they_are_listed_and_apply_only_on_request)
{
    static const char *const cases[][2] = {
        {"set mute a", "mute true: machine m, test a"},
        {"set threshold 500", "threshold 500: machine m"},
        {"set better higher --metric time --machine m", "better higher: machine m, metric time"},
        {"set exclude 3 --machine m", "exclude 3#1: machine m, order 3"},
        {"triage m@3 --test a --state expected", "state expected: machine m, order 3, test a"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        make_colleagues_bundle(cases[i][0]);
        const char *said = shell("benchtop import --db mine.db b.btop").err;
        expect_part(said, cases[i][1]);
        expect_part(said, "--settings");
        cr_expect_eq(shell(GATE " --db mine.db").status, 1, "%s", cases[i][0]);
        expect_no_part(shell("benchtop import --db mine.db --settings b.btop").err, "left out");
        cr_expect_neq(shell(GATE " --db mine.db").status, 1, "%s", cases[i][0]);
        expect_no_part(shell("benchtop import --db mine.db b.btop").err, "left out");
    }
}

Test(bundle_settings, a_new_machine_gets_them)
{
    make_colleagues_bundle("set threshold 500");
    output_of("benchtop import --db mine.db b.btop");
    expect_text(columns_of("key machine", "list settings --db mine.db"), "threshold|n");
}

Test(bundle_settings, the_text_of_an_expected_note_comes_without_its_state)
{
    make_colleagues_bundle("triage m@3 --state expected --note inliner");
    output_of("benchtop triage --db mine.db @3 --state confirmed");
    sql_on("mine.db", "UPDATE note SET time = 1");
    output_of("benchtop import --db mine.db b.btop");
    expect_text(sql_on("mine.db", "SELECT state, text FROM note"), "confirmed|inliner");
    output_of("benchtop import --db mine.db --settings b.btop");
    expect_text(sql_on("mine.db", "SELECT state, text FROM note"), "expected|inliner");
}

Test(bundle_settings, the_state_expected_is_withheld_in_any_letter_case)
{
    make_colleagues_bundle("triage m@3 --state expected");
    sql_on("b.btop", "UPDATE note SET state = 'Expected'");
    expect_part(shell("benchtop import --db mine.db b.btop").err, "state expected");
    cr_expect_eq(shell(GATE " --db mine.db").status, 1);
}

Test(bundle_settings, among_paths_they_spare_the_machines_of_the_cache_and_of_earlier_files)
{
    make_colleagues_bundle("set mute a");
    cr_expect_eq(shell(GATE " m.csv b.btop").status, 1);
    cr_expect_eq(shell(GATE " b.btop m.csv --db mine.db").status, 1);
    cr_expect_neq(shell(GATE " b.btop n.csv").status, 1);
}

Test(bundle_settings, a_schema_does_not_turn_round_a_metric)
{
    write_file("nts.yaml",
               "format_version: '2'\nname: nts\nrun_fields:\n- name: order\n  order: true\nmetrics:\n"
               "- name: execution_time\n  type: Real\n  bigger_is_better: true\n"
               "- name: fps\n  type: Real\n  bigger_is_better: true\n");
    write_file("1.txt", "a.exec 1\n");
    output_of("benchtop import --db mine.db 1.txt && benchtop import --db theirs.db nts.yaml 1.txt");
    expect_part(shell("benchtop import --db mine.db theirs.db").err,
                "the definition of execution_time in the schema nts");
    expect_text(columns_of("better", "export --db mine.db"), "lower");
    expect_text(sql_on("mine.db", "SELECT metric FROM definition"), "fps");
    output_of("benchtop import --db mine.db --settings theirs.db");
    expect_text(columns_of("better", "export --db mine.db"), "higher");
}

Test(bundle_settings, all_bundles_of_a_column_bring_their_settings)
{
    make_colleagues_bundle("set mute a");
    output_of("benchtop export m.csv --order 1 -o old.btop && benchtop export m.csv --order 3 -o new.btop");
    cr_expect_eq(shell("benchtop compare --rule lnt --fail-on regressed old.btop new.btop").status, 1);
    expect_no_part(shell("benchtop compare old.btop vs new.btop b.btop").err, "--settings");
    expect_part(output_of("benchtop compare old.btop vs new.btop b.btop"), "1 muted");
}

Test(bundle_settings, part_of_a_suite_keeps_its_direction_as_a_column_and_after_a_removal)
{
    static const char schema[] =
        "format_version: '2'\nname: %s\nrun_fields:\n- {name: rev, order: true}\nmetrics:\n"
        "- {name: foo, type: Real, bigger_is_better: %s}\n- {name: %s, type: Real}\n";
    static const char report[] =
        "{\"format_version\": \"2\", \"machine\": {\"name\": \"m\"}, \"run\": {\"rev\": \"%d\"},"
        "\"tests\": [{\"name\": \"t\", \"foo\": %d, \"bar\": 1}]}";
    write_file("up.yaml", arena_printf(&scratch, schema, "up", "true", "bar"));
    write_file("down.yaml", arena_printf(&scratch, schema, "down", "false", "baz"));
    write_file("1.json", arena_printf(&scratch, report, 1, 10));
    write_file("2.json", arena_printf(&scratch, report, 2, 20));
    output_of(
        "for n in 1 2; do benchtop export up.yaml down.yaml $n.json --metric foo -o $n.btop || exit; done");
    expect_text(columns_of("verdict", "compare --rule lnt 1.btop 2.btop"), "improved");
    output_of("benchtop import --db part.db 1.btop 2.btop && benchtop remove --db part.db -y @1");
    expect_text(columns_of("better", "export --db part.db"), "higher");
}
