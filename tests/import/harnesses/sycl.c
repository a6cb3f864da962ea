/* All data here is made up. */
#include "tests/support/test_parameters.h"
#include "tests/support/tsv.h"

SUITE(sycl);

#define RESULT(name, rest) "{\"name\": \"" name "\", \"lower_is_better\": true, " rest "}"
#define RUN(hash, day, results)                                                                   \
    "{\"results\": [" results "], \"name\": \"Base\", \"hostname\": \"h\", \"git_hash\": \"" hash \
    "\", \"date\": \"2025-01-0" day "T03:00:00.5+01:00\"}"
#define OLD RUN("f00d123", "1", RESULT("a", "\"value\": 2, \"unit\": \"s\""))
#define NEWER RUN("0badcaf", "2", RESULT("a", "\"value\": 3, \"unit\": \"s\""))
#define GROUPS "{\"G\": {\"type\": \"group\"}, \"a\": {\"explicit_group\": \"G\", \"unstable\": null}}"

static const char *as_json_string(const char *json)
{
    const char *text = "\"";
    for (; *json; json++)
        text = arena_printf(&scratch, "%s%s%c", text, *json == '"' || *json == '\\' ? "\\" : "", *json);
    return arena_printf(&scratch, "%s\"", text);
}

Test(sycl, a_run_is_the_same_plain_or_encoded)
{
    const char *run =
        RUN("f00d123", "1", RESULT("a", "\"value\": 500, \"unit\": \"\\u03bcs\", \"stddev\": 250"));
    const char *forms[] = {run, as_json_string(run),
                           arena_printf(&scratch, "Saved:\r\n%s\r\nDone\r\n", as_json_string(run))};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        write_file("r", forms[i]);
        expect_text(columns_of("machine order time test metric unit value statistic n stddev", "export r"),
                    "h/Base|f00d123|2025-01-01T02:00:00Z|a|time|s|0.0005|median||0.00025");
        expect_text(columns_of("value", "export --from sycl r"), "0.0005");
    }
}

Test(sycl, every_dashboard_form_gives_its_runs_oldest_first)
{
    static const char *const forms[][2] = {
        {"[" NEWER ", " OLD "]", ""},
        {"{\"runs\": [" NEWER ", " OLD "], \"metadata\": " GROUPS "}", "group=G"},
        {"{\"benchmarkMetadata\": " GROUPS ", \"benchmarkRuns\": [" NEWER ", " OLD "]}", "group=G"},
        {"flamegraphData = { runs: {} };\nbenchmarkRuns = [\n" NEWER ",\n" OLD
         "\n];\n\nbenchmarkMetadata = " GROUPS ";\n",
         "group=G"},
        {"benchmarkMetadata = " GROUPS ";\nconst benchmarkRuns=[" NEWER ", " OLD "];", "group=G"},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        write_file("d", forms[i][0]);
        expect_text(columns_of("order value", "export d"), "f00d123|2\n0badcaf|3");
        expect_text(imported_test_parameters("d", "a"), forms[i][1]);
    }
    write_file("d", "[" RUN("f00d123", "2", RESULT("a", "\"value\": 3")) ", " OLD "]");
    expect_text(columns_of("run value", "export d"), "1|2\n2|3");
}

Test(sycl, run_files_may_be_joined)
{
    write_file("cat", arena_printf(&scratch, "%s%s", as_json_string(OLD), as_json_string(NEWER)));
    write_file("list",
               arena_printf(&scratch, "[\n  %s,\n  %s\n]", as_json_string(OLD), as_json_string(NEWER)));
    expect_text(columns_of("value", "export cat"), "2\n3");
    expect_text(columns_of("value", "export list"), "2\n3");
}

Test(sycl, units_directions_and_failures_are_as_stated)
{
    write_file(
        "r",
        RUN("unknown", "1",
            RESULT("a", "\"value\": 2, \"unit\": \"bw GB/s\", \"stddev\": 0") "," RESULT(
                "b",
                "\"value\": 7, \"unit\": \"instr\"") "," RESULT("c",
                                                                "\"value\": 0, \"unit\": \"ms\", \"passed\": "
                                                                "false") ","
                                                                         "{\"label\": \"d\", "
                                                                         "\"lower_is_better\": false, "
                                                                         "\"value\": 4, \"unit\": "
                                                                         "\"token/s\"}"));
    expect_text(columns_of("metric unit better status value stddev", "export r"),
                "throughput|B/s|lower|pass|2000000000|\ninstructions|instr|lower|pass|7|\n"
                "time|s|lower|fail||\nthroughput|token/s|higher|pass|4|");
    expect_text(columns_of("order", "list runs r"), "2025-01-01T02:00:00Z");
}

Test(sycl, names_give_parameters)
{
    write_file("r", RUN("f00d123", "1",
                        RESULT("a_benchmark_ur Copy in order from Host to Device, type Triad, size 8",
                               "\"value\": 1") "," RESULT("b_benchmark_l0 Go n:4, m=2 ioq 1 without events",
                                                          "\"value\": 1, \"explicit_group\": \"Go 4\"")));
    expect_text(imported_test_parameters("r", "a*"),
                "api=ur|from=Host|queue=in order|size=8|to=Device|type=Triad");
    expect_text(imported_test_parameters("r", "b*"), "api=l0|events=0|group=Go 4|ioq=1|m=2|n=4");
}

Test(sycl, the_simulated_record_and_replay_results_have_their_parts_and_groups)
{
    const char *path = "\"$SAMPLES\"/sycl/record-replay-simulated.json";
    expect_text(columns_of("machine tests", arena_printf(&scratch, "list runs --order d1b %s", path)),
                "simulated/Record_Replay|12");
    expect_text(imported_test_parameters(path, "*ForksInLvl 2, Instantiations 10, Lvls 4, Rec, emulate"),
                "AppendCopy=1|AppendKern=10|CmdSetsInLvl=10|Dest=0|ForksInLvl=2|Inst=0|Instantiations=10|"
                "Lvls=4|Rec=1|api=l0|emulate=1|group=RecordGraph large");
    expect_text(imported_test_parameters(path, "*Inst, Instantiations 0, Lvls 4, Rec"),
                "AppendCopy=0|AppendKern=1|CmdSetsInLvl=1|Dest=0|ForksInLvl=1|Inst=1|Instantiations=0|"
                "Lvls=4|Rec=1|api=l0|emulate=0|group=RecordGraph short");
}

Test(sycl, faults_are_named)
{
    const char *const cases[][2] = {
        {arena_copy_part(&scratch, as_json_string(OLD), 90), "r:1:1: the string that holds the run"},
        {as_json_string(RUN("a", "1", RESULT("a", "\"value\": \"x\""))),
         "r (decoded):1:62: expected a number"},
        {RUN("a", "1", RESULT("a", "\"unit\": \"s\"")), "r:1:14: expected a result with a name and a value"},
        {"[" OLD ", 5]", "expected a run with a list of results, found 5"},
        {"benchmarkRuns = [\n" OLD ",\n", "cut off"},
        {"benchmarkRuns = [];", "the dashboard has no runs"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("r", cases[i][0]);
        expect_refusal("benchtop export r", cases[i][1]);
    }
    write_file("r", RUN("f00d123", "1", ""));
    expect_part(shell("benchtop export r").err, "the run of f00d123 has no results");
}
