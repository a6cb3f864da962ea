#include "src/import/formats.h"

extern const struct format lnt_json_format, lnt_plist_format, lnt_text_format, csv_format, nvbench_format,
    sycl_format, compute_benchmarks_format, sccache_format, lit_format, google_benchmark_format,
    google_benchmark_csv_format, hyperfine_format, go_format, pytest_benchmark_format, pyperf_format,
    jmh_format, criterion_format, catch2_format, catch2_console_format, catch2_json_format,
    github_action_benchmark_format, llvm_indexed_format, llvm_sample_format, llvm_ir_format,
    lnt_profile_format, folded_format, chrome_trace_format, pprof_format, cpuprofile_format, asv_format,
    dotnet_format, dotnet_csv_format, dotnet_markdown_format, perf_stat_format, perf_stat_csv_format,
    perf_stat_json_format, jmh_csv_format, jmh_log_format, jmh_text_format, cargo_bench_format,
    google_benchmark_console_format, hyperfine_csv_format, hyperfine_markdown_format,
    hyperfine_console_format, callgrind_format, perf_script_format;

const struct format *const formats[] = {
    &llvm_indexed_format,
    &lnt_profile_format,
    &pprof_format,
    &perf_data_format,
    &unreadable_profile_format,
    &llvm_ir_format,
    &nvbench_format,
    &lnt_json_format,
    &lnt_plist_format,
    &lnt_schema_format,
    &sycl_format,
    &lit_format,
    &compute_benchmarks_format,
    &sccache_format,
    &google_benchmark_format,
    &google_benchmark_csv_format,
    &hyperfine_format,
    &pytest_benchmark_format,
    &pyperf_format,
    &asv_format,
    &dotnet_format,
    &jmh_format,
    &criterion_format,
    &github_action_benchmark_format,
    &catch2_json_format,
    &catch2_format,
    &catch2_console_format,
    &go_format,
    &dotnet_csv_format,
    &dotnet_markdown_format,
    &perf_stat_format,
    &perf_stat_csv_format,
    &perf_stat_json_format,
    &google_benchmark_console_format,
    &jmh_log_format, /* before the table, which ends the log */
    &jmh_text_format,
    &jmh_csv_format,
    &cargo_bench_format,
    &hyperfine_csv_format,
    &hyperfine_console_format, /* before Markdown, which a log may repeat with fewer figures */
    &hyperfine_markdown_format,
    &chrome_trace_format,
    &cpuprofile_format,
    &callgrind_format,
    &perf_script_format,
    &llvm_sample_format,
    &llvm_text_format,
    &folded_format,
    &csv_format,      /* after the formats that are tables too */
    &lnt_text_format, /* after CSV, as a tab-separated row can look like "test.metric value" */
    &sqlite_format,
    NULL,
};

const struct format *format_named(const char *name)
{
    for (const struct format *const *format = formats; *format; format++)
        if ((*format)->summary && is_one_of(name, (*format)->name))
            return *format;
    return is_one_of(name, "tsv") ? &csv_format : NULL;
}

const struct format *format_recognise(const struct source *source, enum format_kind kind)
{
    for (const struct format *const *format = formats; *format; format++) {
        const bool has_json = (*format)->kind == FORMAT_JSON || (*format)->kind == FORMAT_WRAPPED;
        if ((has_json ? (*format)->kind : FORMAT_TEXT) == kind && (*format)->recognise(source))
            return *format;
    }
    return NULL;
}
