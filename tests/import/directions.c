/* Whether higher or lower is better, where a file does not say. */
#include "tests/support/tsv.h"

SUITE(directions);

#define CASES "$TESTS/cases/harnesses/"

static const char *guessed_direction(const char *metric, const char *unit)
{
    write_file("r.csv", arena_printf(&scratch, "test,metric,unit,value\na,%s,%s,5\n", metric, unit));
    return columns_of("better", "export r.csv");
}

Test(directions, ten_times_the_errors_a_second_is_a_regression)
{
    write_file("r.csv", "rev,name,errors/s\n1,a,5\n2,a,5\n3,a,5\n4,a,5\n5,a,50\n");
    expect_text(columns_of("verdict", "compare r.csv --last 2"), "regressed");
}

Test(directions, names_and_units_decide_only_where_they_are_plain)
{
    static const struct {
        const char *metric, *unit, *better;
    } rows[] = {
        {"throughput", "timeouts/min", "lower"},
        {"dropped", "packets/s", "lower"},
        {"failures_per_second", "", "lower"},
        {"error_rate", "%", "lower"},
        {"miss_rate", "%", "lower"},
        {"cache_misses", "", "lower"},
        {"peak_bytes", "", "lower"},
        {"sec_per_op", "", ""},
        {"ms_per_op", "", "lower"},
        {"throughput", "faults/s", ""},
        {"allocations_per_sec", "", ""},
        {"alloc_rate", "MB/s", ""},
        {"BytesProcessed", "", ""},
        {"free_memory", "", ""},
        {"instructions_per_cycle", "", ""},
        {"Bytes/s", "", "higher"},
        {"ops_per_ms", "", "higher"},
        {"requests", "req/s", "higher"},
        {"time/ms", "", "lower"},
        {"BuildTime / s", "", "lower"},
        {"latency/min", "", "lower"},
        {"realtime_events/s", "", "higher"},
        {"MemoryBandwidth", "", "higher"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        cr_expect_str_eq(guessed_direction(rows[i].metric, rows[i].unit), rows[i].better, "%s in \"%s\"",
                         rows[i].metric, rows[i].unit);
}

/* The program set these counters with kIsRate, and FooInvRate with kInvert too. */
Test(directions, google_counters_that_follow_the_time_improve_with_it)
{
    const char *rows =
        columns_of("metric verdict", "compare " CASES "gbench-rate-a.json " CASES "gbench-rate-b.json --all");
    expect_part(rows, "BytesProcessed|improved");
    expect_part(rows, "Bytes/s|improved");
    expect_part(rows, "FooRate|improved");
    expect_part(rows, "FooInvRate|improved");
    rows = columns_of("metric better standing", "list metrics " CASES "gbench-cv.csv");
    expect_part(rows, "BytesProcessed|higher|minor");
    expect_part(rows, "FooInvRate|lower|minor");
}

/* Writes a Google Benchmark file with a repetition for each of the times, which are in microseconds. The
 * counter is `amount` * seconds^`power`. */
static void write_counter(const char *path, const char *counter, double amount, int32_t power,
                          const char *times)
{
    output_of("echo %s | awk '{ printf \"{\\\"context\\\": {\\\"num_cpus\\\": 2}, \\\"benchmarks\\\": [\"; "
              "for (i = 1; i <= NF; i++) printf \"%%s{\\\"name\\\": \\\"a\\\", \\\"iterations\\\": 7, "
              "\\\"real_time\\\": %%s, \\\"time_unit\\\": \\\"us\\\", \\\"%s\\\": %%.17g}\", "
              "(i > 1 ? \",\" : \"\"), $i, %.17g * ($i / 1e6) ^ %d; print \"]}\" }' >%s",
              times, counter, amount, power, path);
}

static const char *direction_and_importance(const char *paths, const char *counter)
{
    return columns_of("better standing",
                      arena_printf(&scratch, "list metrics %s --metric %s", paths, counter));
}

Test(directions, the_values_of_a_google_counter_beat_its_name)
{
    write_counter("r", "size", 0.37, -1, "101.3 104.7 99.1");
    expect_text(direction_and_importance("r", "size"), "higher|minor");
    write_counter("r", "size", 4096, 0, "101.3 104.7 99.1");
    expect_text(direction_and_importance("r", "size"), "lower|");
    write_counter("r", "flops", 0.37, 1, "101.3 104.7 99.1");
    expect_text(direction_and_importance("r", "flops"), "lower|minor");
    write_counter("r", "allocs", 3, -1, "101.3 104.7 99.1");
    expect_text(direction_and_importance("r", "allocs"), "|minor");
}

Test(directions, one_repetition_shows_a_rate_that_gives_back_a_whole_number)
{
    write_counter("r", "bytes", 4096, -1, "101.3");
    expect_text(direction_and_importance("r", "bytes"), "higher|minor");
    write_counter("r", "bytes", 4096.0 / 7, -1, "101.3");
    expect_text(direction_and_importance("r", "bytes"), "higher|minor");
    write_counter("r", "bytes", 1e9, 0, "101.3");
    expect_text(direction_and_importance("r", "bytes"), "|minor");
}

Test(directions, a_run_without_repetitions_takes_the_direction_that_another_shows)
{
    write_counter("1.json", "size", 0.37, -1, "101.3 104.7 99.1");
    write_counter("2.json", "size", 0.37, -1, "20.3");
    expect_text(columns_of("verdict", "compare 1.json 2.json --metric size"), "improved");
    expect_text(columns_of("verdict", "compare 2.json 1.json --metric size"), "regressed");
    output_of("benchtop import 1.json 2.json");
    expect_text(columns_of("verdict", "report --metric size"), "improved");
}

Test(directions, a_custom_tool_of_the_action_beats_the_unit)
{
    expect_text(columns_of("verdict", "compare --last 2 " CASES "gab-smaller.json"), "regressed");
}

Test(directions, a_bare_rate_of_the_action_is_judged_by_its_name)
{
    write_file("r", "[{\"name\": \"errors\", \"value\": 2, \"unit\": \"1/s\"},\n"
                    "{\"name\": \"format errors\", \"value\": 7, \"unit\": \"ops/s\"}]");
    expect_text(columns_of("test better", "export r"), "errors|lower\nformat errors|higher");
}

Test(directions, a_statement_about_another_test_does_not_overrule_a_plain_name)
{
    write_file("r.csv", "order,test,metric,value,better\n"
                        "1,fetch,latency,100,\n1,budget,latency,5,higher\n"
                        "2,fetch,latency,900,\n2,budget,latency,50,higher\n");
    expect_text(columns_of("test verdict", "report r.csv --sort test"), "budget|improved\nfetch|regressed");
}
