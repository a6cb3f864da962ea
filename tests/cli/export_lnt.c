/* `export --format lnt`. */
#include "tests/support/tsv.h"

SUITE(export_lnt);

#define EVERYTHING "machine order run time test metric unit better exact status hash value standing"

static void expect_round_trip(const char *paths)
{
    output_of("rm -rf out && benchtop export --format lnt -o out/ %s", paths);
    expect_text(columns_of(EVERYTHING, "export ./out"),
                columns_of(EVERYTHING, arena_printf(&scratch, "export %s", paths)));
}

Test(export_lnt, a_report_goes_back_as_it_came)
{
    write_file("in.json",
               "{\"machine\": {\"name\": \"x\\\"86\", \"os\": \"linux\"}, \"run\": {\"cc\": \"clang\","
               "\"llvm_project_revision\": 7, \"start_time\": \"2024-01-01 10:00:00\","
               "\"end_time\": \"2024-01-01 10:30:00\"}, \"tests\": ["
               "{\"name\": \"a\", \"execution_time\": [0.30000000000000004, 1], \"hash\": \"f00d\"},"
               "{\"name\": \"b\", \"compile_status\": 1},"
               "{\"name\": \"c\", \"execution_time\": [3, 4], \"execution_status\": 2, \"score\": 5}]}");
    expect_text(
        output_of("benchtop export --format lnt in.json 2>&1"),
        "{\n  \"format_version\": \"2\",\n"
        "  \"machine\": {\"name\":\"x\\\"86\",\"os\":\"linux\"},\n"
        "  \"run\": {\"llvm_project_revision\":\"7\",\"order_by\":\"llvm_project_revision\","
        "\"start_time\":\"2024-01-01T10:00:00\",\"cc\":\"clang\",\"end_time\":\"2024-01-01T10:30:00\"},\n"
        "  \"tests\": [\n"
        "    {\"name\":\"a\",\"hash\":\"f00d\",\"execution_time\":[0.30000000000000004,1]},\n"
        "    {\"name\":\"b\",\"compile_status\":[1]},\n"
        "    {\"name\":\"c\",\"execution_time\":[3,4],\"execution_status\":[2,2],\"score\":[5]}\n"
        "  ]\n}\n");
    expect_part(output_of("benchtop import in.json && benchtop export --format lnt -o out.json && "
                          "benchtop import out.json 2>&1"),
                "1 run already there");
    expect_refusal("benchtop export --format lnt in.json -o in.json", "would overwrite the data itself");
    expect_refusal("benchtop export --format lnt --filter nothing", "nothing is left");
}

Test(export_lnt, a_harnesss_metrics_travel_under_those_of_nts)
{
    write_file("7.csv", "test,metric,unit,value,status,standing\n"
                        "a,wall,ms,1500,pass,headline\na,cpu,ms,250,fail,\na,size,KiB,2,pass,\n"
                        "a,rss,B,10,pass,\na,speed,MB/s,3,pass,\nb,speed,ops/s,4,pass,\n");
    const struct outcome outcome = shell("benchtop export --format lnt 7.csv");
    expect_part(outcome.out, "{\"name\":\"a [cpu]\",\"execution_time\":[0.25],\"execution_status\":[1]}");
    expect_part(outcome.out, "{\"name\":\"a\",\"mem_bytes\":[10],\"code_size\":[2048],\"score\":[3000000],"
                             "\"execution_time\":[1.5]}");
    expect_part(outcome.out, "{\"name\":\"b [speed, ops/s]\",\"score\":[4]}");
    expect_part(outcome.err, "wall as execution_time");
    expect_part(output_of("benchtop export --format lnt --metric cpu 7.csv"), "a [cpu]");
    expect_round_trip("7.csv");
    write_file("8.csv", "test,execution_time\na,2\n");
    expect_part(output_of("benchtop export --format lnt 8.csv 2>&1"),
                "execution_time (no unit) as execution_time");
    expect_round_trip("8.csv");
    expect_round_trip("\"$SAMPLES\"/nightly/gcc-O2/2025-05-2*.json");
    expect_refusal("benchtop export --format lnt 7.csv | sed s/suffix/s/ | benchtop import -",
                   "expected a list of objects with a field, suffix, metric and unit");
}

Test(export_lnt, what_lnt_cannot_hold_is_named)
{
    write_file(
        "run.csv",
        "test,metric,unit,value,status,statistic,n,stddev\n"
        "a,cycles,,900,pass,,,\nb,time,s,1,skip,,,\nc,speed,B/s,2,fail,,,\nd,time,s,3,pass,mean,10,0.1\n");
    const struct outcome outcome = shell("benchtop export --format lnt run.csv");
    cr_expect_eq(outcome.status, 0);
    expect_part(outcome.out, "\"tests\": [\n    {\"name\":\"d\",\"execution_time\":[3]}\n  ]");
    expect_part(outcome.err, "what was left out: cycles\n");
    expect_part(outcome.err, "no status for, of: time, speed\n");
    expect_part(outcome.err, "without its n and stddev, of: time\n");
    expect_part(outcome.err, "LNT sorts orders by their digits alone");
}

Test(export_lnt, a_suite_that_defines_the_metrics_gets_them_in_its_units)
{
    write_file("mine.yaml", "format_version: '2'\nname: mine\nmetrics:\n- {name: latency, unit: ms}\n"
                            "- {name: latency_status, type: Status}\n- {name: cycles}\n"
                            "run_fields:\n- {name: major, order: true}\n- {name: minor, order: true}\n");
    write_file(
        "a.csv",
        "order,test,metric,unit,value,status\n\"1, 2\",a,latency,ms,4.35,fail\n\"1, 2\",a,cycles,,9,pass\n");
    const char *report = output_of("benchtop export --format lnt mine.yaml a.csv");
    expect_part(report, "\"schema\": \"mine\"");
    expect_part(report, "\"major\":\"1\",\"minor\":\"2\"");
    expect_part(report, "{\"name\":\"a\",\"cycles\":[9],\"latency\":[4.35],\"latency_status\":[1]}");
    expect_round_trip("mine.yaml a.csv");
    expect_round_trip("\"$SAMPLES\"/spec2006");

    write_file("5.csv", "test,cycles\na,9\n");
    expect_refusal("benchtop export --format lnt mine.yaml 5.csv", "\"5\" has too few parts");
    const struct outcome unknown = shell("echo a.widgets 3 | benchtop export --format lnt -");
    expect_part(unknown.out, "{\"name\":\"a\",\"widgets\":[3]}");
    expect_part(unknown.err, "no known suite has all of these metrics");
}

Test(export_lnt, a_namesake_in_another_suite_keeps_its_meaning)
{
    write_file("mine.yaml", "format_version: '2'\nname: mine\nmetrics:\n- {name: execution_time, unit: ms}\n"
                            "- {name: score}\n- {name: cycles}\n");
    write_file("1.txt", "a.execution_time 250\na.score 3\na.cycles 9\n");
    expect_part(output_of("benchtop export --format lnt --metric execution_time mine.yaml 1.txt"),
                "\"execution_time\":[0.25]");
    expect_part(output_of("benchtop export --format lnt --metric score mine.yaml 1.txt"),
                "\"schema\": \"mine\"");
}

Test(export_lnt, several_runs_go_to_a_new_folder)
{
    write_file("runs.csv", "machine,order,run,test,metric,unit,value\n"
                           "../m,10,1,a,time,s,1\n../m,9,1,a,time,s,2\n../m,9,2,a,time,s,3\n");
    expect_refusal("benchtop export --format lnt runs.csv", "there are 3; name a folder with -o");
    expect_part(output_of("benchtop export --format lnt runs.csv -o 'my out' 2>&1"),
                "--testsuite nts --merge append --select-machine update 'my out'/nts-*.json");
    expect_text(output_of("ls 'my out'"),
                "nts-000001-_._m-9.json\nnts-000002-_._m-9.json\nnts-000003-_._m-10.json\n");
    expect_refusal("benchtop export --format lnt runs.csv -o 'my out'", "the folder is not empty");
    expect_refusal("benchtop export --format lnt runs.csv -o runs.csv", "would overwrite");
    expect_refusal("touch file && benchtop export --format lnt runs.csv -o file", "cannot make a folder");
    expect_round_trip("runs.csv");

    expect_part(output_of("benchtop import runs.csv && benchtop set exclude '9#1' && "
                          "benchtop export --format lnt -o fewer 2>&1"),
                "left out 1 excluded run");
    expect_text(columns_of("value", "export ./fewer"), "3\n1");
}
