/* asv 0.6.5 made cases/harnesses/asv, in which only the path of Python was shortened. Its second commit
 * changed the code of track_nodes, and was run with --record-samples. The files in this source are typed. */
#include "tests/support/test_parameters.h"
#include "tests/support/tsv.h"

SUITE(asv);

#define PROJECT "$TESTS/cases/harnesses/asv"
#define FIRST "c3903a72751d7c29b0f6dd105e43f1b91ec4743c"
#define SECOND "767385486652fd571db35acd9c14e5a701168d65"

static void write_version_2(const char *path, const char *environment, const char *results)
{
    write_file(path,
               arena_printf(&scratch,
                            "{\"commit_hash\": \"abcdef12\", \"env_name\": \"%s\", \"params\": {\"machine\": "
                            "\"m\"}, \"result_columns\": [\"result\", \"params\", \"version\"], "
                            "\"results\": {%s}, \"version\": 2}",
                            environment, results));
}

Test(asv, a_folder_or_its_archive_is_a_history_by_commit_date)
{
    output_of("cp -r " PROJECT " p && tar czf p.tgz p && tar cf inside.tar -C p/results .");
    static const char *const paths[] = {"p", "p/results", "p/results/box", "p.tgz", "inside.tar"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const char *command = arena_printf(&scratch, "export %s --metric value", paths[i]);
        expect_text(columns_of("machine order commit_time unit value", command),
                    "box/existing-python|" FIRST "|2024-03-01T10:00:00Z|nodes|42\n"
                    "box/existing-python|" SECOND "|2024-03-02T10:00:00Z|nodes|84");
        expect_text(shell("benchtop %s", command).err, "");
    }
}

/* `asv show` says 875 ns, n/a, 11.7 µs, failed, 856, 17.7M, failed and 84. */
Test(asv, samples_failures_and_skips_are_those_of_asv_show)
{
    expect_text(columns_of("test metric unit status value", "export " PROJECT "/results/box/7673*"),
                "b.Sort.time_sort(10, 'down') @eafbb0|time|s|skip|\n"
                "b.Sort.time_sort(10, 'up') @eafbb0|time|s|pass|8.748437150810491e-07\n"
                "b.Sort.time_sort(10, 'up') @eafbb0|time|s|pass|1.1729114887884324e-06\n"
                "b.Sort.time_sort(10, 'up') @eafbb0|time|s|pass|7.835164886629549e-07\n"
                "b.Sort.time_sort(1000, 'down') @eafbb0|time|s|fail|\n"
                "b.Sort.time_sort(1000, 'up') @eafbb0|time|s|pass|9.839296999871294e-06\n"
                "b.Sort.time_sort(1000, 'up') @eafbb0|time|s|pass|2.852544000006674e-05\n"
                "b.Sort.time_sort(1000, 'up') @eafbb0|time|s|pass|1.1670312000205741e-05\n"
                "b.mem_list @cbe0f1|memory|B|pass|856\n"
                "b.peakmem_list @6ad529|peak_memory|B|pass|17694720\n"
                "b.time_broken @b6cdc7|time|s|fail|\n"
                "b.track_nodes @806190|value|nodes|pass|84");
}

Test(asv, without_samples_the_median_has_no_deviation)
{
    expect_text(columns_of("value statistic n stddev", "export " PROJECT "/results/box/c390* --filter up"),
                "8.853413714674892e-07|median|3|\n1.5158644545491288e-05|median|3|");
}

Test(asv, parameters_have_their_names)
{
    expect_text(imported_test_parameters(PROJECT, "*1000, ?up*"), "n=1000|order=up");
}

Test(asv, a_changed_benchmark_is_no_step_even_if_imported_later)
{
    output_of("benchtop import --db c " PROJECT "/results/box/c390* && benchtop import --db c " PROJECT
              "/results/box/7673*");
    const char *verdicts = columns_of("test verdict", "report --db c --all --metric value");
    expect_part(verdicts, "b.track_nodes @03b7ea|removed");
    expect_part(verdicts, "b.track_nodes @806190|added");
}

Test(asv, the_link_comes_from_the_configuration)
{
    output_of("mkdir .asv && cp -r " PROJECT "/results .asv && cp " PROJECT "/asv.conf.json .");
    static const char *const paths[] = {".asv/results", PROJECT};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        output_of("rm -f c && benchtop import --db c %s", paths[i]);
        expect_text(columns_of("url", "sql --db c 'SELECT url FROM run_commit ORDER BY time'"),
                    "https://example.com/shapes/commit/" FIRST "\nhttps://example.com/shapes/commit/" SECOND);
    }
}

Test(asv, environments_are_machines_and_names_give_types)
{
    write_version_2("a.json", "py3.11",
                    "\"a.S.peakmem_x\": [[5]], \"a.timeraw_y\": [[2]], \"a.track_z\": [[3]]");
    write_version_2("b.json", "py3.12",
                    "\"a.time_f\": [null, [[\"<function f at 0x7f01>\", \"2\"]], \"v2\"]");
    expect_text(columns_of("machine test metric unit status", "export a.json b.json"),
                "m/py3.11|a.S.peakmem_x|peak_memory|B|pass\nm/py3.11|a.timeraw_y|time|s|pass\n"
                "m/py3.11|a.track_z|value||pass\n"
                "m/py3.12|a.time_f(2) @v2|time|s|fail\nm/py3.12|a.time_f(<function f>) @v2|time|s|fail");
}

Test(asv, version_1_is_read)
{
    write_file("r",
               "{\"commit_hash\": \"abcdef12\", \"date\": 1000000000000, \"params\": {\"machine\": \"m\"}, "
               "\"python\": \"2.7\", \"requirements\": {\"six\": null, \"numpy\": \"1.8\"}, \"results\": {"
               "\"time_a\": 2, \"time_b\": null, \"time_c\": NaN, "
               "\"time_d\": {\"result\": [3, 4], \"params\": [[\"1\", \"2\"]], \"samples\": [null, [4, 5]], "
               "\"stats\": [{\"repeat\": 9, \"std\": 1}, {\"repeat\": 2}]}}, "
               "\"benchmark_version\": {\"time_a\": \"1\"}, \"version\": 1}");
    expect_text(columns_of("test status value n", "export r"),
                "time_a @1|pass|2|\ntime_b|fail||\ntime_c|skip||\ntime_d(1)|pass|3|9\n"
                "time_d(2)|pass|4|\ntime_d(2)|pass|5|");
    expect_text(columns_of("machine", "list runs r"), "m/py2.7-numpy1.8-six");
    expect_same_in_logs("r");
}

Test(asv, results_that_do_not_fit_their_parameters_are_refused)
{
    write_file(
        "r", "{\"commit_hash\": \"abcdef12\", \"params\": {}, \"result_columns\": [\"result\", \"params\"],\n"
             "\"results\": {\"time_a\": [[1, 2, 3], [[\"1\", \"2\"]]]}}");
    expect_refusal("benchtop export r", "r:2:23: time_a has 3 results for 2 combinations");
    write_version_2("r", "e", "\"time_a\": [[\"fast\"]]");
    expect_refusal("benchtop export r", "expected a number");
}
