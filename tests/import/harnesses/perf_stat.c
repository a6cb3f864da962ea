#include <math.h>

#include "tests/support/tsv.h"

SUITE(perf_stat);

/* perf 6.1 wrote these three, of which some lines are left out. */
static const char repeated[] =
    "\n Performance counter stats for 'true' (3 runs):\n\n"
    "              0.65 msec task-clock                       #    0.396 CPUs utilized            ( +- "
    "10.64% )\n"
    "                49      page-faults                      #   74.888 K/sec                    ( +-  "
    "1.18% )\n"
    "   <not supported>      cycles                                                      \n\n"
    "          # Table of individual measurements:\n"
    "          0.003353 (+0.001713) ###########\n"
    "          0.000706 (-0.000935) ###########################\n"
    "          0.000863 (-0.000778) ###################\n\n"
    "          # Final result:\n"
    "          0.001641 +- 0.000857 seconds time elapsed  ( +- 52.27% )\n\n";
static const char separated[] = "0.58,msec,task-clock,3.96%,580159,100.00,0.459,CPUs utilized\n"
                                "49,,page-faults,0.68%,580159,100.00,78.724,K/sec\n"
                                "<not supported>,,cycles,0.00%,0,100.00,,\n";
static const char json[] =
    "{\"counter-value\" : \"0.614232\", \"unit\" : \"msec\", \"event\" : \"task-clock\", \"variance\" : "
    "9.65, "
    "\"event-runtime\" : 614232, \"pcnt-running\" : 100.00, \"metric-value\" : 1.164642, \"metric-unit\" : "
    "\"CPUs utilized\"}\n"
    "{\"counter-value\" : \"<not supported>\", \"unit\" : \"\", \"event\" : \"cycles\", \"variance\" : 0.00, "
    "\"event-runtime\" : 0, \"pcnt-running\" : 100.00, \"metric-value\" : 0.000000, \"metric-unit\" : "
    "\"\"}\n";

/* All other texts are typed. */
#define HEADING " Performance counter stats for './a -n 1':\n\n"
#define ELAPSED "\n       2.000000000 seconds time elapsed\n\n"

static const char *exported(const char *columns, const char *text)
{
    write_file("r", text);
    return columns_of(columns, "export r");
}

Test(perf_stat, repeats_are_means_and_the_table_has_samples)
{
    expect_text(exported("test metric unit better exact status statistic n", repeated),
                "true|cycles||lower|false|skip||\ntrue|page-faults||lower|false|pass|mean|3\n"
                "true|task-clock|s|lower|false|pass|mean|3\ntrue|time|s|lower|false|pass||\n"
                "true|time|s|lower|false|pass||\ntrue|time|s|lower|false|pass||");
    expect_text(columns_of("value", "export r --metric time"), "0.003353\n0.000706\n0.000863");
    expect_text(shell("benchtop export r").err, "");
    expect_same_in_logs("r");
}

Test(perf_stat, the_standard_error_becomes_the_deviation_of_the_runs)
{
    write_file("r", repeated);
    output_of("grep -v '###' r >summary");
    const struct tsv table = tsv_parse(output_of("benchtop export summary --metric time --format tsv"));
    const double runs[] = {0.003353, 0.000706, 0.000863}, mean = (runs[0] + runs[1] + runs[2]) / 3;
    const double stddev =
        sqrt((pow(runs[0] - mean, 2) + pow(runs[1] - mean, 2) + pow(runs[2] - mean, 2)) / 2);
    cr_expect_float_eq(tsv_number(&table, 0, "stddev"), stddev, 2e-6);
}

Test(perf_stat, forms_for_programs_know_no_deviation_and_pair_with_the_plain_form)
{
    expect_text(exported("metric status statistic n stddev", json), "cycles|skip|||\ntask-clock|pass|mean||");
    expect_same_in_logs("r");
    expect_text(exported("metric value statistic n stddev", separated),
                "cycles||||\npage-faults|49|mean||\ntask-clock|0.00058|mean||");
    expect_same_in_logs("r");
    write_file("plain", repeated);
    expect_text(columns_of("test verdict", "compare --all plain r --metric page-faults"),
                "command|unchanged");
}

Test(perf_stat, any_separator_is_read)
{
    static const char *const separators[] = {",", ";", "\t", " ", ":", "|", "::", ", "};
    write_file("x", "2500.00@msec@task-clock:u@9@100.00@1.0@CPUs utilized\n"
                    "7@@cpu/event=1,umask=2/@9@50.00@@\n@@@@@0.02@stalled cycles per insn\n");
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        output_of("sed 's/@/%s/g' x >r", separators[i]);
        expect_text(columns_of("metric value", "export r"), "cpu/event=1,umask=2/|7\ntask-clock:u|2.5");
    }
    expect_text(
        exported("metric value", "2500,00,msec,task-clock,9,100,00,1,CPUs utilized\n7,,cycles,9,100,00,,\n"),
        "cycles|7\ntask-clock|2.5");
}

Test(perf_stat, digits_are_grouped_as_in_any_locale)
{
    static const char *const numbers[][2] = {{"1,234,567", "1,500.00"},
                                             {"1.234.567", "1.500,00"},
                                             {"12,34,567", "1500.00"},
                                             {"1\u202f234\u202f567", "1\u202f500,00"},
                                             {"1\u00a0234\u00a0567", "1\u00a0500,00"},
                                             {"1\u2019234\u2019567", "1'500.00"}};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        expect_text(exported("metric value",
                             arena_printf(&scratch,
                                          HEADING "  %s      cpu_core/cycles/u  # 1,2 GHz  (83,33%%)\n"
                                                  "  %s msec task-clock\n\n  2,500 seconds time elapsed\n\n"
                                                  "  1,250000000 seconds user\n  0,250000000 seconds sys\n",
                                          numbers[i][0], numbers[i][1])),
                    "cpu_core/cycles/u|1234567\nsystem|0.25\ntask-clock|1.5\ntime|2.5\nuser|1.25");
    expect_part(shell("benchtop export r").err, "r:3:1: cpu_core/cycles/u was counted only part of the time");
}

Test(perf_stat, the_clock_has_one_unit_in_all_versions)
{
    expect_text(exported("test metric value",
                         HEADING " 1500.000000      task-clock (msec)  # 1.0 CPUs utilized\n" ELAPSED HEADING
                                 " 1500.500000 task-clock\n" ELAPSED HEADING
                                 " 1,250,000,000      task-clock\n" ELAPSED),
                "./a -n 1|task-clock|1.5\n./a -n 1|task-clock|1.5005\n./a -n 1|task-clock|1.25\n"
                "./a -n 1|time|2\n./a -n 1|time|2\n./a -n 1|time|2");
}

Test(perf_stat, appended_runs_are_samples)
{
    expect_text(exported("metric status value",
                         "# started on Fri Mar  1 10:00:00 2024\n\n<not counted>,,r01,0,0.00,,\n"
                         "# started on Fri Mar  1 10:00:01 2024\n\n5,,r01,9,100.00,,\n"
                         "6,,r01,9,100.00,,\n"),
                "r01|pass|5\nr01|pass|6");
    expect_part(shell("benchtop export r").err, "taken for runs of the same one");
}

Test(perf_stat, partial_counts_are_refused)
{
    static const char *const texts[] = {
        "#           time             counts unit events\n     0.100126494               1.09 msec "
        "task-clock\n",
        HEADING "CPU0     1,000      cycles\n" ELAPSED,
        HEADING "S0-D0-C0     2     1,000      cycles\n" ELAPSED,
        HEADING "sort-4711     1,000      cycles\n" ELAPSED,
        "0.104112000,0.89,msec,task-clock,886142,100.00,0.009,CPUs utilized\n",
        "S0,64,37,,cycles,9,100.00,,\n",
        "37,,cycles,user.slice,9,100.00,,\n",
        "{\"cpu\" : \"0\", \"counter-value\" : \"1.0\", \"event\" : \"cycles\", \"pcnt-running\" : 100.00}\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        write_file("r", texts[i]);
        expect_refusal("benchtop export r", "split by interval, CPU, thread or cgroup");
    }
}

Test(perf_stat, a_cut_off_line_is_reported)
{
    write_file("r", "49,,page-faults,9,100.00,,\n7,,cyc");
    expect_refusal("benchtop export r", "r:2:1: expected a count");
    write_file("r", HEADING "  49      page-faults\n  1,234,5");
    expect_part(shell("benchtop export r").err, "r:4:1: left out a line");
    expect_part(shell("benchtop export r").err, "r:1:1: this report ends without its elapsed time");
}

Test(perf_stat, a_table_with_a_header_stays_a_table)
{
    write_file(
        "r",
        "value,unit,event,runtime,percent,commit\n100,,cycles,1000,100.00,7\n200,,cycles,1000,100.00,8\n");
    expect_text(columns_of("order value", "export r --metric value"), "7|100\n8|200");
    write_file("r", "name,time,unit,kind,runs,cv\nsort1,12.5,ms,wall-clock,10,2.50\n");
    expect_text(columns_of("format", "list runs r"), "csv");
    write_file("r",
               "+ perf stat -x, -e cycles,branches,faults,cs,migrations true\n100,,cycles,1000,100.00,,\n");
    expect_text(columns_of("format", "list runs r"), "perf-stat-csv");
}
