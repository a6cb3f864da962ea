/* Files of one name take their orders from the folders in which they differ. */
#include "tests/support/database.h"
#include "tests/support/tsv.h"

SUITE(folder_orders);

/* Each of the paths, which are a space apart, gets a new value of `test`. */
static void write_results(const char *test, const char *paths)
{
    output_of("for f in %s; do mkdir -p \"$(dirname $f)\"; echo >>count; "
              "echo \"%s.exec $(wc -l <count)\" >$f; done",
              paths, test);
}

static const char *orders_of(const char *paths)
{
    return columns_of("order", arena_printf(&scratch, "list runs %s", paths));
}

Test(folder_orders, a_folder_an_archive_and_several_paths_give_the_same)
{
    output_of("for c in 4f70b26 775150f e4b7fa9; do mkdir -p nightly/$c; "
              "echo '{\"results\": [{\"command\": \"x\", \"mean\": 1, \"times\": [1]}]}' "
              ">nightly/$c/hyperfine.json;"
              "tar cf $c.tar -C nightly/$c .; done; tar czf all.tgz nightly; benchtop import nightly");
    static const char *const paths[] = {"nightly", "all.tgz", "nightly/*/*.json", "nightly/*", "*.tar", ""};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        expect_text(orders_of(paths[i]), "4f70b26\n775150f\ne4b7fa9");
}

Test(folder_orders, the_suites_of_a_build_share_its_order)
{
    write_results("a", "r/9/x/out.txt r/10/x/out.txt r/100/x/out.txt");
    write_results("b", "r/9/y/out.txt r/100/y/out.txt");
    write_results("c", "r/9/dropped.txt");
    write_results("d", "r/100/added.txt");
    expect_text(orders_of("r"), "9\n9\n9\n10\n100\n100\n100");
}

Test(folder_orders, words_and_dates_are_orders_too)
{
    write_results("a",
                  "w/main/out.txt w/next/out.txt w/topic/out.txt d/2024/12/31/out.txt d/2025/01/02/out.txt");
    expect_text(orders_of("w"), "main\nnext\ntopic");
    expect_text(orders_of("d"), "2024/12/31\n2025/01/02");
}

Test(folder_orders, numbered_files_and_folders_inside_are_repeats)
{
    write_results("a", "f/v1.0/run1.txt f/v1.0/run2.txt f/v1.1/run1.txt f/v1.1/run2.txt");
    write_results("a", "d/7/run1/out.txt d/7/run2/out.txt d/8/run1/out.txt d/8/run2/out.txt");
    expect_text(orders_of("f"), "v1.0\nv1.0\nv1.1\nv1.1");
    expect_text(orders_of("d"), "7\n7\n8\n8");
}

Test(folder_orders, files_that_are_named_after_revisions_keep_their_names)
{
    write_results("a", "r/a/r1.txt r/a/r2.txt");
    write_results("b", "r/b/r1.txt r/b/r2.txt");
    expect_text(orders_of("r"), "r1\nr1\nr2\nr2");
}

static const char *files_by_machine(void)
{
    return sql_on("c.db", "SELECT name, label, source FROM run JOIN orders ON orders.id = order_id "
                          "JOIN machine ON machine.id = machine_id ORDER BY 1, 2");
}

Test(folder_orders, two_configurations_of_a_commit_are_two_machines)
{
    write_results("a", "r/1/clang.txt r/1/gcc.txt r/2/clang.txt r/2/gcc.txt r/3/gcc.txt");
    expect_text(columns_of("machine order", "list runs r"),
                "default|1\ndefault|2\ndefault/gcc|1\ndefault/gcc|2\ndefault/gcc|3");
    output_of("for d in r/*; do benchtop import --db c.db $d || exit; done");
    expect_text(files_by_machine(),
                "default|1|r/1/clang.txt\ndefault|2|r/2/clang.txt\ndefault/gcc|1|r/1/gcc.txt\n"
                "default/gcc|2|r/2/gcc.txt\ndefault/gcc|3|r/3/gcc.txt");
    expect_text(columns_of("runs known_runs", "import --db c.db r"), "0|5");
}

Test(folder_orders, a_configuration_that_is_added_later_leaves_the_history_to_the_first)
{
    write_results("a", "r/1/gcc.txt r/2/gcc.txt");
    output_of("benchtop import --db c.db r && cp r/2/gcc.txt r/2/copy.txt");
    expect_text(columns_of("runs known_runs", "import --db c.db r/2/copy.txt"), "0|1");
    write_results("a", "r/3/clang.txt r/3/gcc.txt");
    expect_part(shell("benchtop import --db c.db r/3").err, "clang is on the machine default/clang");
    expect_text(files_by_machine(), "default|1|r/1/gcc.txt\ndefault|2|r/2/gcc.txt\ndefault|3|r/3/gcc.txt\n"
                                    "default/clang|3|r/3/clang.txt");
}

Test(folder_orders, two_configurations_on_a_stated_machine_are_not_pooled)
{
    write_results("a", "r/1/gcc.txt r/2/gcc.txt");
    output_of("benchtop import --machine m r");
    write_results("a", "r/2/clang.txt");
    expect_refusal("benchtop import --machine m r/2/clang.txt", "already holds other results");
}

Test(folder_orders, a_pulled_run_stays_known_when_it_moves_onto_an_equal_run)
{
    write_results("a", "n/1/run1/out.txt n/2/run1/out.txt");
    output_of("benchtop import --db c.db n/1 && benchtop import --db c.db --order 1 n/1");
    sql_on("c.db", "INSERT INTO pulled VALUES ('url', 7, 'listing', 1)");
    output_of("benchtop import --db c.db n/2");
    expect_text(sql_on("c.db", "SELECT count(*) FROM run; SELECT run_id FROM pulled"), "2\n2");
}

Test(folder_orders, one_import_for_each_folder_gives_the_same_orders_and_keeps_notes)
{
    write_results("a", "n/e4b7fa9/out.txt n/4f70b26/out.txt n/775150f/out.txt");
    output_of("benchtop import n/e4b7fa9 && benchtop triage @out --note first && "
              "benchtop import n/4f70b26/out.txt && cd n && benchtop import 775150f");
    expect_text(orders_of(""), "e4b7fa9\n4f70b26\n775150f");
    expect_text(columns_of("order", "list notes"), "e4b7fa9");
    expect_text(columns_of("runs known_runs", "import \"$PWD\"/n"), "0|3");
}

Test(folder_orders, a_copy_of_a_file_is_already_there_and_a_correction_replaces)
{
    write_results("a", "first/out.txt fixed/out.txt");
    output_of("benchtop import first && cp -r first backup");
    expect_text(columns_of("known_runs", "import backup"), "1");
    output_of("benchtop import --merge replace fixed");
    expect_text(columns_of("order value", "export"), "out|2");
}

Test(folder_orders, profiles_take_the_order_of_their_folder)
{
    write_results("a", "n/1/out.txt n/2/out.txt");
    output_of("mkdir -p p/1 p/2; for d in n/1 n/2 p/1 p/2; do echo \"main;$d 5\" >$d/cpu.folded; done; "
              "benchtop import --db n.db n && benchtop import --db p.db p");
    expect_text(sql_on("n.db", "SELECT orders FROM recording ORDER BY id"), "1\n2");
    expect_text(sql_on("p.db", "SELECT orders FROM recording ORDER BY id"), "1\n2");
}

Test(folder_orders, hashes_follow_the_times_of_their_files)
{
    write_results("a", "n/e4b7fa9/out.txt n/4f70b26/out.txt n/775150f/out.txt");
    output_of("touch -t 202501010000 n/e*/*; touch -t 202501020000 n/4*/*; touch -t 202501030000 n/7*/*");
    expect_text(orders_of("n"), "e4b7fa9\n4f70b26\n775150f");
}
