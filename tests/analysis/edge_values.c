/* Kinds of fault that users of similar tools have met, each on a tiny made-up input. */
#include <cJSON.h>
#include <string.h>

#include "tests/support/pty.h"
#include "tests/support/simulate.h"
#include "tests/support/tsv.h"

SUITE(pitfalls);

/* Writes two files with the header "test,metric,value,unit,status", and returns their comparison. */
static const char *compare_rows(const char *columns, const char *old_rows, const char *new_rows)
{
    write_file("old.csv", arena_printf(&scratch, "test,metric,value,unit,status\n%s", old_rows));
    write_file("new.csv", arena_printf(&scratch, "test,metric,value,unit,status\n%s", new_rows));
    return columns_of(columns, "compare old.csv new.csv");
}

#define FIVE(rows) rows rows rows rows rows

static const char *printed_comparison(void)
{
    return output_of("benchtop compare old.csv new.csv --all");
}

Test(pitfalls, a_zero_reference_gives_no_percentage_but_still_a_verdict)
{
    expect_text(compare_rows("test verdict change_pct", "A,allocs,0\nB,allocs,0\nC,allocs,10\n",
                             "A,allocs,0\nB,allocs,3\nC,allocs,15\n"),
                "C|regressed|50\nB|regressed|\nA|unchanged|0");
    expect_no_part(printed_comparison(), "nan");
    expect_no_part(printed_comparison(), "inf");
    cJSON *json = cJSON_Parse(output_of("benchtop compare old.csv new.csv --format json"));
    cr_expect(json);
    cJSON_Delete(json);
}

Test(pitfalls, all_zero_samples_have_no_relative_spread_and_still_draw)
{
    write_file("z.csv", "order,test,time\n1,A,0\n1,A,0\n1,A,0\n2,A,0\n2,A,0\n2,A,0\n");
    expect_text(columns_of("verdict noise_pct", "report z.csv"), "unchanged|");
    expect_part(output_of("benchtop report z.csv --all"), "▁▁");
    const struct pty pty = pty_start(160, 45, "exec benchtop history A z.csv --explore");
    const char *screen = pty_read_until(pty, "Raw");
    expect_part(screen, "stddev");
    expect_no_part(screen, "cv");
    pty_send(pty, "Q");
    pty_read_until(pty, NULL);
    cr_expect_eq(pty_wait(pty), 0);
}

Test(pitfalls, the_geomean_leaves_out_unusable_values_and_says_so)
{
    expect_text(compare_rows("test", "A,time,10\nB,time,10\nC,time,5\nD,time,-2\n",
                             "A,time,20\nB,time,20\nC,time,0\nD,time,4\n"),
                "A\nB\nC\nD");
    expect_part(printed_comparison(), "time +100% (2 of 4 tests)");
}

Test(pitfalls, a_missing_benchmark_is_never_zero)
{
    expect_text(
        compare_rows("test verdict reference current", "A,time,7\nB,time,9000\n", "A,time,7\nC,time,1\n"),
        "B|removed|9000|\nC|added||1\nA|unchanged|7|7");
    expect_part(printed_comparison(), "time 0% (1 of 3 tests)");
}

Test(pitfalls, units_are_converted_kept_or_called_incomparable)
{
    const char *rows = compare_rows("test unit verdict", "A,m,900,us\nB,m,4,ms\nC,m,8,widgets\n",
                                    "A,m,1.1,ms\nB,m,4,MB\nC,m,6,widgets\n");
    expect_part(rows, "B|B|incomparable");
    expect_part(rows, "C|widgets|unsure");
    expect_part(printed_comparison(), "900 µs    1.10 ms    +22%");
    expect_part(printed_comparison(), "6 widgets    -25%");
}

Test(pitfalls, direction_belongs_to_the_metric_and_can_be_overridden)
{
    expect_text(compare_rows("metric verdict", FIVE("A,latency,100,ms\nA,throughput,100,ops/s\n"),
                             FIVE("A,latency,120,ms\nA,throughput,80,ops/s\n")),
                "throughput|regressed\nlatency|regressed");
    cr_expect_eq(shell("benchtop compare old.csv new.csv --fail-on regressed --metric throughput").status, 1);
    cr_expect_eq(shell("benchtop compare old.csv new.csv --fail-on regressed --metric throughput --better "
                       "throughput=lower")
                     .status,
                 0);
}

Test(pitfalls, a_summary_averages_ratios_of_one_metric_and_never_values)
{
    compare_rows("test", "A,time,2,ms\nB,time,50,s\nA,size,10,B\n", "A,time,8,ms\nB,time,50,s\nA,size,5,B\n");
    expect_part(printed_comparison(), "time +100% (2 tests)");
    expect_part(printed_comparison(), "size -50% (1 test)");
}

static void write_google(const char *path, const char *entries)
{
    write_file(path,
               arena_printf(&scratch, "{\"context\": {\"num_cpus\": 1}, \"benchmarks\": [\n%s]}\n", entries));
}

#define ENTRY(name, rest) "{\"name\": \"" name "\", \"iterations\": 1, \"time_unit\": \"s\", " rest "}"

Test(pitfalls, a_counter_that_is_not_finite_loses_only_itself)
{
    static const char *const words[] = {"nan", "-nan", "inf", "NaN", "Infinity"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        write_google(
            "g.json",
            arena_printf(&scratch, ENTRY("a", "\"real_time\": 2, \"cpu_time\": 1, \"odd\": %s"), words[i]));
        expect_text(columns_of("metric value", "export g.json"), "cpu_time|1\nreal_time|2");
        const struct outcome outcome = shell("benchtop export g.json --format json");
        expect_part(outcome.err, "left out a value");
        cJSON *json = cJSON_Parse(outcome.out);
        cr_expect(json);
        cJSON_Delete(json);
    }
}

Test(pitfalls, damaged_input_is_named_and_leaves_the_cache_alone)
{
    write_google("g.json", ENTRY("a", "\"real_time\": 2, \"cpu_time\": 1"));
    output_of("benchtop --db c.db import g.json && cp c.db before.db && head -c 80 g.json >cut.json && : "
              ">empty.json"
              " && (echo 'Running ./bench'; cat g.json) >logged.json");
    expect_refusal("benchtop --db c.db import cut.json", "cut.json:2:");
    expect_refusal("benchtop --db c.db import empty.json", "empty.json:1:1:");
    output_of("cmp c.db before.db");
    expect_part(shell("benchtop export logged.json").err, "logged.json:1:1: skipped text");
    expect_text(columns_of("value", "export logged.json --metric real_time"), "2");
}

/* The locale is built here, since few machines have one with a decimal comma installed. */
Test(pitfalls, a_locale_with_a_decimal_comma_changes_nothing)
{
    write_file("a.csv", "test,value\na,2.75\n");
    write_file("comma.def",
               "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n");
    shell("localedef -c -i ./comma.def ./comma");
    const char *setting = "export LOCPATH=$PWD LC_NUMERIC=comma";
    if (!text_equal(shell("%s; env printf %%.1f 1", setting).out, "1,0"))
        cr_skip_test("cannot build a locale here");
    expect_text(output_of("%s; benchtop export a.csv", setting), output_of("benchtop export a.csv"));
    expect_part(output_of("%s; benchtop export a.csv", setting), ",2.75,");
}

Test(pitfalls, aggregates_are_neither_samples_nor_tests)
{
    static const char *const entries[][2] = {{"sum", "1"},      {"sum", "2"},        {"sum", "3"},
                                             {"sum_mean", "2"}, {"sum_median", "2"}, {"sum_stddev", "1"}};
    struct texts texts = {0};
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        *PUSH(&scratch, &texts) = arena_printf(&scratch, ENTRY("%s", "\"real_time\": %s, \"cpu_time\": 1"),
                                               entries[i][0], entries[i][1]);
    write_google("g.json", texts_join(&scratch, &texts, ","));
    expect_text(columns_of("test value", "export g.json --metric real_time"), "sum|1\nsum|2\nsum|3");
}

Test(pitfalls, failed_skipped_and_fixed_are_distinct_and_have_no_percentage)
{
    expect_text(compare_rows("test verdict change_pct", "A,time,3,s\nB,time,3,s\nC,time,,s,fail\n",
                             "A,time,,s,fail\nB,time,0,s,skip\nC,time,3,s\n"),
                "A|failed|\nC|fixed|\nB|skipped|");
    expect_no_part(printed_comparison(), "geomean");
}

/* `make bench` has the speed and the memory. */
Test(pitfalls, a_hundred_thousand_benchmarks_are_all_there)
{
    simulate_reports("d", 1, 100000, 10);
    output_of("benchtop import ./d");
    /* Wide enough for a margin: a terminal's very last cell is sent apart from the text before it. */
    const struct pty pty = pty_start(100, 24, "exec benchtop --sort -test");
    pty_read_until(pty, "1/100000");
    pty_send(pty, "G\x0c");
    pty_read_until(pty, "suite0/benchmark_0 ");
    pty_send(pty, "Q");
    pty_read_until(pty, NULL);
    cr_expect_eq(pty_wait(pty), 0);
}

Test(pitfalls, a_name_that_two_packages_share_is_two_tests_and_a_repeated_one_is_pointed_out)
{
    write_file("go.txt", "pkg: x\nBenchmarkParse 100 5 ns/op\npkg: y\nBenchmarkParse 100 800 ns/op\n");
    expect_text(columns_of("verdict current", "compare go.txt go.txt"), "unchanged|5e-09\nunchanged|8e-07");
    write_file("twice.json", "[{\"name\": \"Parse\", \"unit\": \"ns\", \"value\": 5}, {\"name\": \"Parse\", "
                             "\"unit\": \"ns\", \"value\": 800}]");
    expect_text(columns_of("test", "export twice.json"), "Parse\nParse #2");
    expect_part(shell("benchtop export twice.json").err, "occurs again");
}

Test(pitfalls, long_names_stay_apart_at_80_columns_and_show_in_full)
{
    const char *prefix = arena_printf(&scratch, "%0290d", 7);
    compare_rows("test", arena_printf(&scratch, "%s<float>,time,1\n%s<int>,time,1\n", prefix, prefix),
                 arena_printf(&scratch, "%s<float>,time,4\n%s<int>,time,2\n", prefix, prefix));
    const struct pty pty = pty_start(80, 24, "exec benchtop old.csv new.csv");
    const char *screen = pty_read_until(pty, "quit");
    expect_part(screen, " <float>"); /* under the beginning that they share */
    expect_part(screen, " <int>");
    pty_send(pty, "\r\x0c");
    expect_part(pty_read_until(pty, "back"), "7<float>");
    pty_send(pty, "Q");
    pty_read_until(pty, NULL);
    cr_expect_eq(pty_wait(pty), 0);
}

static void write_nvbench(const char *path, int device)
{
    write_file(path, arena_printf(&scratch,
                                  "{\"meta\": {}, \"devices\": [{\"id\": %d, \"name\": \"GPU\"}], "
                                  "\"benchmarks\": [{\"name\": \"b\", \"states\": ["
                                  "{\"name\": \"Device=%d\", \"device\": %d, \"is_skipped\": false, "
                                  "\"summaries\": [{\"tag\": \"nv/cold/time/gpu/mean\","
                                  " \"hint\": \"duration\", \"data\": [{\"name\": \"value\", \"type\": "
                                  "\"float64\", \"value\": \"2\"}]}]}]}]}",
                                  device, device, device));
}

Test(pitfalls, machines_never_merge_but_compare_on_request_and_an_index_is_no_difference)
{
    write_file("p.csv", "machine,order,test,time\nP,1,a,1\n");
    write_file("q.csv", "machine,order,test,time\nQ,2,a,2\n");
    expect_text(columns_of("machine verdict", "report p.csv q.csv"), "P|added\nQ|added");
    expect_part(output_of("benchtop compare p.csv q.csv"), "machine P → Q");
    write_nvbench("3.json", 3);
    write_nvbench("0.json", 0);
    expect_text(columns_of("machine test verdict", "compare 3.json 0.json"), "GPU|b|unchanged");
    expect_no_part(output_of("benchtop compare 3.json 0.json"), "also changed");
}
