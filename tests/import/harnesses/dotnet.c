/* All files here are typed, after the exporters in BenchmarkDotNet's source. */
#include "tests/support/test_parameters.h"
#include "tests/support/tsv.h"

SUITE(dotnet);

static const char json[] =
    "{\"Title\":\"Shop.Lists-20240301-100000\",\"HostEnvironmentInfo\":{\"ProcessorName\":\"Test CPU\"},"
    "\"Benchmarks\":[\n"
    "{\"DisplayInfo\":\"Lists.'Sort <T>': Job-ABCDEF(Runtime=.NET 8.0, Toolchain=net8.0) [Size=10, "
    "Kind=a&b]\","
    "\"Namespace\":\"Shop\",\"Type\":\"Lists\",\"Method\":\"Sort\",\"MethodTitle\":\"'Sort <T>'\","
    "\"Parameters\":\"Size=10&Kind=a&b\",\"Statistics\":{\"OriginalValues\":[1240,1250,1260]},"
    "\"Memory\":{\"Gen0Collections\":5,\"Gen1Collections\":0,\"TotalOperations\":10000,"
    "\"BytesAllocatedPerOperation\":1536}},\n"
    "{\"DisplayInfo\":\"Lists.Find: Job-ABCDEF(Runtime=.NET 8.0, Toolchain=net8.0) [Size=10]\","
    "\"Namespace\":\"Shop\",\"Type\":\"Lists\",\"Method\":\"Find\",\"Parameters\":\"Size=10\","
    "\"Statistics\":{\"N\":15,\"Mean\":500,\"StandardDeviation\":250},"
    "\"Memory\":{\"Gen0Collections\":0,\"TotalOperations\":10000,\"BytesAllocatedPerOperation\":0}},\n"
    "{\"DisplayInfo\":\"Lists.Find: Job-GHIJKL(Runtime=.NET 9.0, Toolchain=net9.0) [Size=10]\","
    "\"Namespace\":\"Shop\",\"Type\":\"Lists\",\"Method\":\"Find\",\"Parameters\":\"Size=10\","
    "\"Statistics\":null}]}\n";

static const char markdown[] =
    "```\n\nBenchmarkDotNet v0.14.0, Debian GNU/Linux 12\nTest CPU, 1 CPU, 2 logical and 2 physical cores\n"
    "  [Host]     : .NET 8.0.1, X64 RyuJIT\n\n```\n"
    "| Method | Runtime | Size | Kind | Mean | Error | StdDev | Ratio | Rank | Gen0 | Allocated |\n"
    "|------- |-------- |----- |----- |-----:|------:|-------:|------:|-----:|-----:|----------:|\n"
    "| **&#39;Sort &lt;T&gt;&#39;** | **.NET 8.0** | **10** | **a&amp;b** | **1,250.0 ns** | **182.4 ns** | "
    "**10.0 ns** | **1.00** | **2** | **0.5000** | **1.5 KB** |\n"
    "|        |         |      |      |      |       |        |       |      |      |           |\n"
    "| Find | .NET 8.0 | 10 | ? | 500.0 ns | 267.3 ns | 250.0 ns | 0.40 | 1 | - | - |\n"
    "| Find | .NET 9.0 | 10 | ? | NA | NA | NA | ? | ? | NA | NA |\n";

static const char csv[] =
    "Method;Job;Runtime;Server;UnrollFactor;WarmupCount;Size;Kind;Mean;Error;StdDev;Ratio;Gen0;Allocated\n"
    "'Sort <T>';Job-ABCDEF;.NET 8.0;False;16;Default;10;a&b;1,250 μs;0,182 μs;0,010 μs;1,00;0,5000;1,5 KB\n"
    "Find;Job-ABCDEF;.NET 8.0;False;16;Default;10;?;0,500 μs;0,267 μs;0,250 μs;0,40;0,0000;0 KB\n"
    "Find;Job-GHIJKL;.NET 9.0;False;16;Default;10;?;NA;NA;NA;?;NA;NA\n";

#define FIND "Shop.Lists.Find(Size=10) "
#define SORT "Shop.Lists.Sort <T>(Kind=a&b, Size=10) [.NET 8.0]"
#define JSON "Shop.Lists-report-full.json"
#define CSV "Shop.Lists-report.csv"
#define MARKDOWN "Shop.Lists-report-github.md"

static void write_reports(void)
{
    write_file(JSON, json);
    write_file(CSV, csv);
    write_file(MARKDOWN, markdown);
}

Test(dotnet, tables_have_the_mean_and_its_deviation_and_not_the_error)
{
    write_reports();
    static const char *const paths[] = {CSV, MARKDOWN};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        expect_text(columns_of("test metric status value statistic stddev",
                               arena_printf(&scratch, "export %s", paths[i])),
                    FIND "[.NET 8.0]|allocated_bytes|pass|0||\n" FIND
                         "[.NET 8.0]|gen0_collections|pass|0||\n" FIND
                         "[.NET 8.0]|time|pass|5e-07|mean|2.5e-07\n" FIND "[.NET 9.0]|time|fail|||\n" SORT
                         "|allocated_bytes|pass|1536||\n" SORT "|gen0_collections|pass|0.5||\n" SORT
                         "|time|pass|1.25e-06|mean|1e-08");
        expect_same_in_logs(paths[i]);
    }
    expect_text(imported_test_parameters(MARKDOWN, "*Sort*"), "Kind=a&b|Size=10|runtime=.NET 8.0");
}

Test(dotnet, json_has_samples_or_else_a_summary)
{
    write_reports();
    expect_text(columns_of("status value n stddev", "export " JSON " --metric time"),
                "pass|5e-07|15|2.5e-07\nfail|||\npass|1.24e-06||\npass|1.25e-06||\npass|1.26e-06||");
    expect_same_in_logs(JSON);
    write_file(
        "old",
        "{\"HostEnvironmentInfo\":{},\"Benchmarks\":[{\"Type\":\"A\",\"Method\":\"B\",\"Statistics\":{},"
        "\"Measurements\":[{\"IterationMode\":\"MainWarmup\",\"Operations\":1,\"Nanoseconds\":9},"
        "{\"IterationMode\":\"Result\",\"Operations\":4,\"Nanoseconds\":8e9}]}]}");
    expect_text(columns_of("test value", "export old"), "A.B|2");
}

Test(dotnet, all_forms_pair_even_without_a_class)
{
    write_reports();
    write_file("pasted.md", markdown);
    static const char *const pairs[] = {CSV " " JSON, MARKDOWN " " JSON, "pasted.md " JSON,
                                        JSON " pasted.md"};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        expect_text(columns_of("verdict", arena_printf(&scratch, "compare --all %s", pairs[i])),
                    "failing\nunchanged\nunchanged\nunchanged\nunchanged\nunchanged\nunchanged");
}

Test(dotnet, a_method_without_a_class_does_not_pair_with_one_of_two)
{
    write_file("a.md", "| Type | Method | Mean | Error | StdDev |\n|-|-|-|-|-|\n"
                       "| A | Run | 1.0 ns | 0.1 ns | 0.1 ns |\n| B | Run | 2.0 ns | 0.1 ns | 0.1 ns |\n");
    write_file("b.md", "| Method | Mean | Error | StdDev |\n|-|-|-|-|\n| Run | 1.0 ns | 0.1 ns | 0.1 ns |\n");
    const char *verdicts = columns_of("test verdict", "compare --all a.md b.md");
    expect_part(verdicts, "A.Run|removed");
    expect_part(verdicts, "B.Run|removed");
    expect_no_part(columns_of("verdict", "compare --all b.md a.md"), "unchanged");
}

Test(dotnet, a_folder_is_one_run_with_each_class_once)
{
    write_reports();
    output_of(
        "mkdir -p v1/results && cp " MARKDOWN " v1/Shop.Lists-20240301-100000.log && mv Shop* v1/results && "
        "cd v1/results && cp " CSV " Shop.Sets-report.csv && cp " MARKDOWN " Shop.Sets-report-github.md && "
        "echo '<html>' >Shop.Sets-report.html && cd ../.. && cp -r v1 v2 && tar czf v.tgz v1 v2");
    expect_text(columns_of("order tests", "list runs v1"), "results|6");
    expect_text(shell("benchtop list runs v1").err, "");
    expect_text(columns_of("order tests", "list runs v.tgz"), "v1|6\nv2|6");
}

Test(dotnet, a_log_names_the_class_of_each_table)
{
    write_file(
        "log",
        "// Benchmark: A.Run: Dry(IterationCount=1)\n// * Export *\n"
        "  BenchmarkDotNet.Artifacts\\results\\Shop.A-report.csv\nBenchmarkDotNet=v0.10.14, OS=Linux\n"
        " Method | Job | Mean [ms] | Error [ms] | Tag |\n------- |-- |--:|--:|--|\n"
        "    Run | Dry | 1,500.0 | NA | x |\n    Run | Long | 2,000.0 | 1.0 | x |\n\n"
        "// Benchmark: B.Run: DefaultJob\n"
        " Method | Server | Mean |\n------- |-- |--:|\n Run | False | 3.000 s |\n Run | True | 4.000 s |\n");
    expect_text(columns_of("test value", "export log"),
                "B.Run|3\nB.Run [Server=True]|4\nShop.A.Run [Dry]|1.5\nShop.A.Run [Long]|2");
    expect_part(shell("benchtop export log").err, "log:5:42: left out the column \"Tag\"");
}

Test(dotnet, rows_after_a_gap_are_read_or_reported)
{
    write_reports();
    output_of("sed 2G " CSV " >blank.csv && sed '11a A message' " MARKDOWN " >broken.md");
    expect_text(columns_of("tests", "list runs blank.csv"), "3");
    expect_part(shell("benchtop export broken.md").err, "broken.md:13:1: left out a row");
}

Test(dotnet, damaged_rows_are_errors_and_other_tables_stay_tables)
{
    write_reports();
    output_of("head -c -20 " MARKDOWN " >cut.md && sed 's/1,5 KB/1,5/' " CSV " >unit.csv");
    expect_refusal("benchtop export cut.md", "cut.md:13:1: this row has fewer cells");
    expect_refusal("benchtop export unit.csv", "expected a number and its unit under Allocated");
    write_file("own.csv", "Method,Mean,Error,StdDev\nforest,0.9,0.1,0.2\n");
    expect_no_part(shell("benchtop list runs own.csv").out, "benchmarkdotnet");
}

/* The figures are those of a real run of BenchmarkDotNet 0.15.8, published in NewDayTechnology's
 * benchmarkdotnet.analyser. Its JSON gives these samples a mean of 663.6385599772135 ns, a median of
 * 671.9368934631348, a deviation of 50.376152701963505 and a margin of 919.0485551478871. */
Test(dotnet, the_figures_are_those_that_the_real_tool_computed)
{
    write_file(
        "real.json",
        "{\"Title\":\"Hash\",\"HostEnvironmentInfo\":{},\"Benchmarks\":[{\"Type\":\"Hash\",\"Method\":"
        "\"Run\","
        "\"Statistics\":{\"OriginalValues\":[609.6284866333008,709.3502998352051,671.9368934631348]}}]}");
    write_file("Hash-report.csv",
               "Method,Job,Mean,Error,StdDev\nRun,DefaultJob,663.6 ns,919.0 ns,50.38 ns\n");
    const struct tsv median = tsv_parse(output_of("benchtop compare real.json real.json --format tsv")),
                     mean = tsv_parse(
                         output_of("benchtop compare real.json real.json --aggregate mean --format tsv")),
                     table = tsv_parse(output_of("benchtop export Hash-report.csv --format tsv"));
    expect_near(1e9 * tsv_number(&median, 0, "current"), 671.9368934631348);
    expect_near(1e9 * tsv_number(&mean, 0, "current"), 663.6385599772135);
    cr_expect_float_eq(1e9 * tsv_number(&table, 0, "value"), 663.6385599772135, 0.05);
    cr_expect_float_eq(1e9 * tsv_number(&table, 0, "stddev"), 50.376152701963505, 0.005);
}
