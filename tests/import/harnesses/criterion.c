/* All figures here are made up. */
#include "tests/support/tsv.h"

SUITE(criterion_rs);

/* Writes a benchmark with two samples: `seconds`, and twice as many. */
static void write_result(const char *tree, const char *id, const char *baseline, int seconds)
{
    const char *folder = arena_printf(&scratch, "%s/%s/%s", tree, id, baseline);
    output_of("mkdir -p %s && cd %s && echo '{}' >estimates.json && echo '[1]' >tukey.json", folder, folder);
    write_file(arena_printf(&scratch, "%s/sample.json", folder),
               arena_printf(&scratch, "{\"iters\":[1.0,2.0],\"times\":[%de9,%de9]}", seconds, 4 * seconds));
    write_file(arena_printf(&scratch, "%s/benchmark.json", folder),
               arena_printf(&scratch, "{\"full_id\":\"<%s>\",\"directory_name\":\"%s\"}", id, id));
}

static void write_tree(const char *tree)
{
    write_result(tree, "fib", "new", 1);
    write_result(tree, "fib", "base", 7);
    write_result(tree, "fib", "main", 8);
    write_result(tree, "sort/quick/10", "new", 3);
    write_result(tree, "gone", "base", 9);
    output_of("cd %s && mkdir report fib/change && echo '<html>' >report/index.html && "
              "echo '{}' >fib/change/estimates.json && echo 'group,value' >fib/new/raw.csv",
              tree);
}

Test(criterion_rs, a_tree_is_one_run_of_its_latest_results)
{
    write_tree("target/v1");
    output_of("tar czf all.tgz target && tar cf v1.tar -C target/v1 .");
    static const char *const paths[] = {"target",      "target/v1", "target/v1/",
                                        "target/v1/.", "all.tgz",   "v1.tar"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const char *command = arena_printf(&scratch, "export %s", paths[i]);
        expect_text(columns_of("order run test metric value", command),
                    "v1|1|<fib>|time|1\nv1|1|<fib>|time|2\n"
                    "v1|1|<sort/quick/10>|time|3\nv1|1|<sort/quick/10>|time|6");
        expect_text(shell("benchtop %s", command).err, "");
    }
    expect_part(output_of("cd target/v1 && benchtop export --format csv ."), "default,v1,1,,<sort/quick/10>");
}

Test(criterion_rs, each_tree_of_a_folder_is_a_run_and_other_results_are_kept)
{
    write_tree("all/1");
    write_tree("all/2");
    write_file("all/2/3.txt", "a.exec 2\n");
    expect_text(columns_of("order tests format", "list runs all"),
                "1|2|criterion\n2|2|criterion\n3|1|lnt-text");
}

Test(criterion_rs, a_sample_file_can_be_named_alone)
{
    write_tree("v1");
    expect_text(columns_of("order test value", "export v1/fib/new/sample.json"), "v1|<fib>|1\nv1|<fib>|2");
    expect_text(columns_of("order value", "export v1/fib/base/sample.json"), "base|7\nbase|14");
    output_of("rm v1/fib/new/benchmark.json");
    expect_part(shell("benchtop export v1/fib/new/sample.json").err, "the test is called \"fib\"");
    expect_text(columns_of("order test", "export - <v1/fib/new/sample.json"),
                "stdin|benchmark\nstdin|benchmark");
}

Test(criterion_rs, a_declared_amount_gives_a_throughput)
{
    write_result("v1", "read", "new", 1);
    write_file("v1/read/new/benchmark.json", "{\"full_id\":\"read\",\"throughput\":{\"Bytes\":100}}");
    expect_text(columns_of("unit better value", "export v1 --metric throughput"),
                "B/s|higher|100\nB/s|higher|50");
}

Test(criterion_rs, damage_is_never_passed_over)
{
    static const char *const cases[][2] = {
        {"{\"iters\":[1.0,2", "cut off"},
        {"", "empty"},
        {"{\"iters\":[1,2],\"times\":[1]}", "as many \"iters\" as \"times\""},
        {"{\"iters\":[0],\"times\":[1]}", "sample.json:1:11: expected a number of iterations"},
        {"{\"iters\":[1],\"times\":[{}]}", "expected a time"},
    };
    write_tree("v1");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("v1/sort/quick/10/new/sample.json", cases[i][0]);
        const struct outcome outcome = shell("benchtop export v1");
        cr_expect_eq(outcome.status, 2);
        expect_part(outcome.err, "v1/sort/quick/10/new/sample.json:");
        expect_part(outcome.err, cases[i][1]);
    }
}
