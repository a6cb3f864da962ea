/* What a bundle or an LNT report tells of the computer that it was made on, and who may read it. */
#include "src/export/redact.h"
#include "tests/support/database.h"
#include "tests/support/tsv.h"

SUITE(bundle_privacy);

static void write_result(const char *path, const char *executable)
{
    write_file(
        path,
        arena_printf(&scratch,
                     "{\"context\": {\"executable\": \"%s\", \"num_cpus\": 2}, \"benchmarks\": [{\"name\": "
                     "\"t\", \"iterations\": 9, \"real_time\": 1, \"cpu_time\": 1, \"time_unit\": \"ns\"}]}",
                     executable));
}

Test(bundle_privacy, only_file_names_leave)
{
    output_of("mkdir secret");
    write_result("secret/1.json", "/home/secret/build/bench");
    write_file("secret/p.folded", "main;sort 3\n");
    output_of("benchtop import --db c.db \"$PWD\"/secret/1.json secret/p.folded --order 1 && "
              "benchtop import --db c.db secret/1.json --order 2");
    sql_on("c.db",
           "UPDATE run SET source = 'https://secret.example/api/db_default/v4/nts/runs/7' WHERE id = 2");
    output_of("benchtop export --db c.db -o b.btop && benchtop export --db c.db --format lnt -o reports");
    expect_text(shell("grep -rl secret b.btop reports").out, "");
    expect_text(sql_on("b.btop", "SELECT source FROM run; SELECT source FROM recording;"
                                 "SELECT DISTINCT value FROM parameter WHERE key = 'executable'"),
                "1.json\nLNT run 7\np.folded\nbench");
    expect_part(output_of("cat reports/*1.json"), "\"executable\":\"bench\"");
}

Test(bundle_privacy, an_order_that_is_called_by_a_path_loses_the_folders_and_keeps_its_note)
{
    output_of(
        "mkdir -p secret/a secret/b && for n in a b; do printf 'test,time\\nt,1 s\\n' >secret/$n/r.csv && "
        "benchtop import secret/$n/r.csv --order secret/$n/r.csv || exit; done");
    output_of(
        "benchtop triage @secret/b/r.csv --note slow && benchtop set baseline secret/a/r.csv && "
        "benchtop export -o b.btop && benchtop export -o b.btop && benchtop export --format lnt -o reports");
    expect_text(shell("grep -rl secret b.btop reports; ls reports | grep secret").out, "");
    expect_text(
        sql_on(
            "b.btop",
            "SELECT id, substr(label, 1, 5), text FROM orders LEFT JOIN note ON orders = label ORDER BY id"),
        "1|r.csv|\n2|r.csv|slow");
}

Test(bundle_privacy, parameters_that_differ_only_in_their_folders_still_differ)
{
    write_result("1.json", "/home/secret/gcc/bench");
    write_result("2.json", "/home/secret/clang/bench");
    write_result("3.json", "/home/secret/gcc/bench");
    output_of("benchtop export 1.json 2.json 3.json -o b.btop && ! grep secret b.btop");
    expect_text(sql_on("b.btop", "SELECT group_concat(run_id) FROM parameter WHERE key = 'executable' "
                                 "GROUP BY value ORDER BY 1"),
                "1,3\n2");
}

Test(bundle_privacy, private_paths_are_found_in_any_text)
{
    static const char *const cases[][2] = {
        {"Local disk: \"/home/ann/.cache/sccache\"", "Local disk: \"sccache\""},
        {"-O2 -I/srv/x/include --sysroot=/tmp/a/root/ -L/usr/lib",
         "-O2 -Iinclude --sysroot=root/ -L/usr/lib"},
        {"/home/ann/bin:/usr/bin:~/go/bin", "bin:/usr/bin:bin"},
        {"C:\\Users\\Ann Lee\\bench.exe /O2", "bench.exe /O2"},
        {"/Users/ann/My Project/bench took long", "bench took long"},
        {"file:///home/ann/r.json", "file://r.json"},
        {"https://ann:token@git.example/a/b@c", "https://git.example/a/b@c"},
        {"llvm/trunk, 5 MB/s, a / b, 1/2/2026, ./bench, /",
         "llvm/trunk, 5 MB/s, a / b, 1/2/2026, ./bench, /"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(redact_paths(&scratch, cases[i][0]), cases[i][1]);
}

Test(bundle_privacy, a_bundle_is_no_more_readable_than_its_cache)
{
    static const char *const cases[][2] = {
        {"chmod 600 c.db; benchtop export --db c.db -o b.btop", "-rw-------\n"},
        {"chmod 640 c.db; benchtop export --db c.db -o b.btop", "-rw-r-----\n"},
        {"chmod 444 c.db; benchtop export --db c.db -o b.btop", "-rw-r--r--\n"},
        {"benchtop export a.csv -o b.btop; chmod 600 c.db; benchtop export --db c.db -o b.btop",
         "-rw-------\n"},
        {"chmod 600 c.db; benchtop export c.db a.csv -o b.btop", "-rw-------\n"},
        {"chmod 600 c.db; benchtop export --db c.db --format sqlite >b.btop", "-rw-------\n"},
        {"chmod 666 c.db; umask 077; benchtop export --db c.db -o b.btop", "-rw-------\n"},
    };
    write_file("a.csv", "order,test,time\n1,sort,1\n");
    output_of("benchtop import --db c.db a.csv");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(output_of("umask 022; rm -f b.btop; %s && ls -l b.btop | cut -c 1-10", cases[i][0]),
                    cases[i][1]);
}
