/* All figures here are made up. JSON is written with ' for ". */
#include <string.h>

#include "tests/support/tsv.h"

SUITE(nvbench);

#define FIGURE(tag, value) "{'tag': '" tag "', 'data': [{'name': 'value', 'value': '" value "'}]}"
#define AND(tag, value) "," FIGURE(tag, value)
#define GPU(mean) FIGURE("nv/cold/time/gpu/mean", mean) AND("nv/cold/sample_size", "5")
#define STATE(name, device, figures) "{'name': '" name "', 'device': " #device ", 'summaries': [" figures "]}"
#define SIDECAR(timer, name, size)                                                                    \
    ",{'tag': 'nv/json/bin:nv/" timer "/sample_times', 'data': [{'name': 'filename', 'value': '" name \
    "'}, {'name': 'size', 'value': '" size "'}]}"

static void write_states(const char *path, const char *states)
{
    char *text =
        arena_printf(&scratch,
                     "{'devices': [{'id': 0, 'name': 'A', 'sm_version': 700}, {'id': 1, 'name': 'A'},"
                     " {'id': 2, 'name': 'B'}],\n'benchmarks': [{'name': 'copy', 'states': [%s]}]}",
                     states);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    write_file(path, text);
}

/* Writes the samples 0.5 and 1.5 as float32. */
static void write_sidecar(const char *folder)
{
    output_of("mkdir -p %s && printf '\\0\\0\\0\\77\\0\\0\\300\\77' >%s/0.bin", folder, folder);
}

Test(nvbench, each_timer_has_its_own_count_and_noise)
{
    write_states("r1.json",
                 STATE("Device=0", 0,
                       GPU("2") AND("nv/cold/time/gpu/stdev/relative", "0.25")
                           AND("nv/cold/time/cpu/mean", "4") AND("nv/cold/time/cpu/stdev/relative", "0.5")
                               AND("nv/cold/time/cpu/min", "3") AND("nv/batch/time/gpu/mean", "1")
                                   AND("nv/batch/sample_size", "9") AND("nv/cold/walltime", "7")
                                       AND("nv/cold/bw/item_rate", "50")
                                           AND("nv/cold/bw/global/utilization", "0.75")));
    expect_text(columns_of("machine order test metric unit value statistic n stddev", "export r1.json"),
                "A|r1|copy|bandwidth_utilization|%|75|||\n"
                "A|r1|copy|batch_gpu_time|s|1|mean|9|\n"
                "A|r1|copy|cold_cpu_time|s|4|mean|5|2\n"
                "A|r1|copy|cold_gpu_time|s|2|mean|5|0.5\n"
                "A|r1|copy|item_rate|items/s|50|||");
    expect_text(columns_of("standing", "list metrics r1.json"), "minor\n\n\nheadline\nminor");
    expect_part(columns_of("scope key value", "list parameters r1.json"), "machine|sm_version|700");
}

Test(nvbench, infinite_noise_is_unknown_noise)
{
    write_states("r.json", STATE("Device=0", 0, GPU("2") AND("nv/cold/time/gpu/stdev/relative", "inf")));
    expect_text(columns_of("value stddev", "export r.json"), "2|");
}

Test(nvbench, users_summaries_are_metrics_that_never_merge)
{
    write_states(
        "r.json",
        STATE("Device=0", 0,
              FIGURE("Hit Ratio", "3") AND("hit-ratio", "4") AND("Bandwidth", "5") AND(
                  "Label",
                  "fast") ", {'tag': 'peak', 'hint': 'bytes', 'data': [{'name': 'value', 'value': '6'}]}"));
    expect_text(columns_of("metric unit value", "export r.json"),
                "hit_ratio||3\nhit_ratio (hit-ratio)||4\npeak|B|6\nuser_bandwidth||5");
}

Test(nvbench, devices_in_use_are_machines)
{
    write_states("r.json",
                 STATE("Device=0 N=1", 0, GPU("1")) "," STATE("Device=1 N=1", 1, GPU("2")) "," STATE(
                     "N=2", 2, FIGURE("nv/cpu_only/time/cpu/mean", "3")));
    expect_text(
        columns_of("machine test metric value", "export r.json"),
        "A|copy N=1|cold_gpu_time|1\nA #2|copy N=1|cold_gpu_time|2\ndefault|copy N=2|cpu_only_time|3");
    expect_part(shell("benchtop import --machine m r.json").err, "Device=N stays");
    expect_text(columns_of("machine test", "export"), "m|copy Device=0 N=1\nm|copy Device=1 N=1\nm|copy N=2");

    write_states("r.json", STATE("Device=1", 1, GPU("2")));
    expect_text(columns_of("machine test", "export r.json"), "A|copy");
}

Test(nvbench, colliding_names_stay_apart)
{
    write_states("r.json", STATE("Device=0 X=0.1", 0, GPU("1")) "," STATE("Device=0 X=0.1", 0, GPU("2")));
    expect_text(columns_of("test value", "export r.json"), "copy X=0.1|1\ncopy X=0.1 #2|2");
}

Test(nvbench, a_skip_has_no_values_and_an_exception_is_a_failure)
{
    write_states("r.json",
                 "{'name': 'Device=0 N=1', 'device': 0, 'is_skipped': true, 'summaries': [" GPU(
                     "0") "]},"
                          "{'name': 'Device=0 N=2', 'device': 0, 'is_skipped': true, 'summaries': null,"
                          " 'skip_reason': 'Unexpected error: bad_alloc'},"
                          "{'name': 'N=3', 'device': 0, 'is_skipped': true}");
    expect_text(columns_of("machine metric status value", "export r.json"),
                "A|cold_gpu_time|skip|\nA|cold_gpu_time|fail|\ndefault|cpu_only_time|skip|");
}

Test(nvbench, sidecars_are_found_beside_the_file_wherever_it_is)
{
    write_sidecar("d/r.json-bin");
    write_sidecar("d/r.json-freqs-bin");
    write_states(
        "d/r.json",
        STATE("Device=0", 0, GPU("1") SIDECAR("cold", "/else/where/r.json-bin/0.bin", "2")) "," STATE(
            "N=1", 0, FIGURE("nv/cpu_only/time/cpu/mean", "1") SIDECAR("cpu_only", "r.json-bin/0.bin", "2")));
    output_of("tar czf d.tgz d && tar cf flat.tar -C d . && cp -R d z && gzip z/r.json");
    static const char *const paths[] = {"d/r.json", "d", "d.tgz", "flat.tar", "z", "z/r.json.gz", "- <d.tgz"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const char *command = arena_printf(&scratch, "export %s", paths[i]);
        expect_text(columns_of("value statistic", command), "0.5|\n1.5|\n0.5|\n1.5|");
        expect_text(shell("benchtop %s", command).err, "");
    }
    expect_text(shell("cd d && benchtop export r.json").err, "");
    expect_part(shell("cd d && benchtop export - <r.json").err, "for 2 states");
}

Test(nvbench, a_sidecar_that_does_not_fit_gives_way_to_the_summary)
{
    static const char *const cases[][2] = {
        {STATE("Device=0", 0, GPU("1") SIDECAR("cold", "r.json-bin/1.bin", "2")), "1.bin is not beside"},
        {STATE("Device=0", 0, GPU("1") SIDECAR("cold", "r.json-bin/0.bin", "3")), "has 8 bytes"},
        {STATE("Device=0", 0, GPU("1.1") SIDECAR("cold", "r.json-bin/0.bin", "2")), "another mean"},
        {STATE("Device=0", 0, GPU("1") ",{'tag': 'nv/json/bin:nv/cold/sample_times'}"), "could not write"},
        {STATE("Device=0", 0, GPU("1") SIDECAR("cold", "../0.bin", "2")), "is not beside"},
        {STATE("Device=0", 0, GPU("1") SIDECAR("cold", "link-bin/0.bin", "2")), "is not beside"},
        {STATE("Device=0", 0, GPU("1") SIDECAR("cold", "r.json-bin/2.bin", "2")), "is not beside"},
    };
    write_sidecar("d/r.json-bin");
    write_sidecar("d2");
    write_sidecar(".");
    output_of("ln -s ../d2 d/link-bin && mkfifo d/r.json-bin/2.bin");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_states("d/r.json", cases[i][0]);
        expect_text(columns_of("statistic n", "export d/r.json"), "mean|5");
        expect_part(shell("benchtop export d/r.json").err, cases[i][1]);
    }
}

/* With g = 2, c = 4, n = 5 and s = 2, NVBench's fault reports sqrt(4 + 4 * 5/4) / 2 = 1.5, not 0.5. */
#define NOISY(name, noise) \
    STATE(name, 0, GPU("2") AND("nv/cold/time/cpu/mean", "4") AND("nv/cold/time/cpu/stdev/relative", noise))

Test(nvbench, cpu_noise_from_the_wrong_timer_is_repaired)
{
    write_states("r.json", NOISY("Device=0", "1.5"));
    expect_part(shell("benchtop export r.json").err, "from 150.00% to 50.00%");
    expect_text(columns_of("stddev", "export r.json --metric cold_cpu_time"), "2");

    write_states("r.json", NOISY("Device=0 N=1", "1.5") "," NOISY("Device=0 N=2", "1"));
    expect_text(shell("benchtop export r.json").err, "");
    expect_text(columns_of("stddev", "export r.json --metric cold_cpu_time"), "6\n4");
}

Test(nvbench, faults_are_named_with_their_place)
{
    static const char *const cases[][2] = {
        {"7", "r.json:2:44: expected a state"},
        {STATE("Device=9", 9, GPU("1")), "one of the file's \"devices\", found 9"},
        {STATE("Device=0", 0, GPU("fast")), "expected a number as \"value\", found \"fast\""},
        {STATE("Device=0", 0, "[]"), "expected a summary with a \"tag\""},
        {"{'name': 'Device=0', 'summaries': 1}", "expected a list"},
        {"{'description': 'Device=0'}", "unversioned layout of 2021"},
        {"", "no NVBench states were run"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_states("r.json", cases[i][0]);
        expect_refusal("benchtop export r.json", cases[i][1]);
    }
}
