/* The files in recorded/ are `perf script` of perf 6.1, on a small program of our own; inlined.perf.txt is of
 * --call-graph dwarf. Their expected values are those of `perf report --stdio --show-total-period`. All other
 * inputs are typed. */
#include "src/import/profiles/profile_file.h"
#include "tests/support/tsv.h"

SUITE(perf);

#define RECORDED "\"$TESTS\"/import/profiles/recorded/"
#define COLUMNS "function count inclusive"

static const char *functions_of(const char *text)
{
    write_file("a", text);
    return columns_of(COLUMNS, "profile a");
}

Test(perf, self_and_children_are_those_of_perf_report)
{
    const char *functions = columns_of(COLUMNS, "profile " RECORDED "after.perf.txt");
    expect_part(functions, "sort_items|0.156|0.156\nhash_items|0.124|0.124\n");
    expect_part(functions, "\nmain|0|0.28");
    expect_part(functions, "\nwalk|0|0.048");
}

Test(perf, inlined_code_counts_for_its_holder_and_each_event_is_a_metric)
{
    const char *clock = columns_of(COLUMNS, "profile " RECORDED "inlined.perf.txt");
    expect_part(clock, "hash_items|0.045|0.045\nsort_items|0.01|0.01\n");
    expect_part(clock, "\nmix (inlined)|0|0.04");
    expect_part(columns_of(COLUMNS, "profile --metric page-faults:u " RECORDED "inlined.perf.txt"),
                "_dl_start|64|64\n_start|1|65\n");
}

Test(perf, the_fields_of_a_sample_are_optional)
{
    static const char *const cases[][2] = {
        {"Web Content 2  41/42 [001] 5.250000:        700 cycles:P: ", "f|700|700"},
        {"tmux: server    41 5.250000: cycles: ", "f|1|1"},
        {"tmux: server    41        700 cycles: ", "f|700|700"},
        {"java 19983 cycles: ", "f|1|1"},
        {"       700 cycles: ", "f|700|700"},
        {"a    41 [000] 5.25: sched:sched_switch: prev_comm=a prev_pid=41 ==> next_pid=0", "f|1|1"},
        {"a ", "f|1|1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_text(
            functions_of(arena_printf(&scratch, "%s\n\t          401136 f+0x1f (/a)\n\n", cases[i][0])),
            cases[i][1]);
        expect_text(functions_of(arena_printf(&scratch, "%s           401136 f+0x1f (/a)\n", cases[i][0])),
                    cases[i][1]);
    }
}

Test(perf, names_keep_their_spaces_and_brackets)
{
    static const char *const cases[][2] = {
        {"std::function<void (int)>::operator()+0x1 (/a (deleted))", "std::function<void (int)>::operator()"},
        {"(anonymous namespace)::f(int, char) const (/a)", "(anonymous namespace)::f(int, char) const"},
        {"Lshop/Cart;::add (/tmp/perf-41.map)", "Lshop/Cart;::add"},
        {"g(int)\n  a.c:12", "g(int)"},
        {"schedule+0x2 ([kernel.kallsyms])", "schedule"},
        {"[unknown] (/lib/libz.so.1)", "[libz.so.1]"},
        {"[unknown] ([unknown])", "[unknown]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(functions_of(arena_printf(&scratch,
                                              "# ========\n# nrcpus online : 2\n#\na 1 5.25: cycles: \n"
                                              "\t          401136 %s\n\n",
                                              cases[i][0])),
                    arena_printf(&scratch, "%s|1|1", cases[i][1]));
}

Test(perf, damage_is_reported_with_its_position)
{
    write_file("a", "a 1 5.25: cycles: \n\t          401136 f (/a)\n\t          401200 ma");
    expect_refusal("benchtop profile a", "a:3:12: expected a frame");
    expect_part(
        shell("head -n 3 " RECORDED "after.perf.txt | cat " RECORDED "after.perf.txt - | benchtop profile -")
            .err,
        "may be cut off");
    write_file("a", "a 1 5.25: cycles: \n\t          401136 f (/a)\n\na 1 5.\n\t          401136 f (/a)\n\n");
    expect_refusal("benchtop profile a", "a:5:1: this frame belongs to no sample");
}

Test(perf, profiles_read_the_same_from_a_log)
{
    static const char *const files[] = {"after.perf.txt", "shop.callgrind", "bare.cachegrind",
                                        "xdebug.callgrind"};
    static const char *const filters[] = {
        "sed 's/$/\\r/'",
        "sed '3~2s/.*/\\x1b[32m&\\x1b[0m/'",
        "sed '1s/^/\\xef\\xbb\\xbf/'",
        "sed -e '1i Run 12 steps: ok' -e '$a 3 steps done' -e '$a Cleaning up'",
        "sed -e '1i Run 12 steps: ok' -e '$a Cleaning up' | sed 's/^/2024-12-25T11:06:46.1234567Z /'",
    };
    for (size_t f = 0; f < COUNT_OF(files); f++) {
        const char *plain = columns_of(COLUMNS, arena_printf(&scratch, "profile " RECORDED "%s", files[f]));
        for (size_t i = 0; i < COUNT_OF(filters); i++) {
            output_of("cat " RECORDED "%s | %s >a", files[f], filters[i]);
            expect_text(columns_of(COLUMNS, "profile a"), plain);
        }
    }
}

#define WITH_MOCK "PATH=\"$PWD/mock:$PATH\" "
#define WITHOUT_PERF "B=$(command -v benchtop); PATH=/nonexistent \"$B\" "

/* Makes perf.data, and a perf that logs its calls and copies its input before it runs `script`. */
static void make_mock(const char *script)
{
    output_of("mkdir -p mock && printf 'PERFILE2h\\0\\0\\0\\0\\0\\0\\0' >perf.data");
    write_file(
        "mock/perf",
        arena_printf(&scratch,
                     "#!/bin/sh\n[ \"$1\" = config ] && { echo buildid.dir=/ids; exit; }\n"
                     "echo \"$* config=$PERF_CONFIG urls=$DEBUGINFOD_URLS.\" >>calls\ncat >input\n%s\n",
                     script));
    output_of("chmod +x mock/perf");
}

Test(perf, a_recording_is_read_by_perf_once_and_kept_as_text)
{
    make_mock("cat " RECORDED "after.perf.txt");
    output_of(WITH_MOCK "DEBUGINFOD_URLS=set benchtop import --db c.db --order 1 perf.data");
    output_of(WITH_MOCK "benchtop export --db c.db -o shared.btop && rm perf.data");
    expect_part(output_of(WITH_MOCK "benchtop profile --db c.db @1"), "sort_items");
    expect_part(output_of(WITH_MOCK "benchtop profile shared.btop"), "sort_items");
    expect_text(read_file("calls", NULL), "--buildid-dir /ids script --input=perf.data "
                                          "--fields=period,event,ip,sym,dso config=/dev/null urls=.\n");
}

/* Typed after the output of perf 6.1. */
Test(perf, a_sample_whose_stack_was_not_unwound_counts_for_its_own_function)
{
    write_file("chains", "        30 cycles:u: \n\t    1139 parse (/app)\n\t    1200 main (/app)\n\n        "
                         "70 cycles:u: \n\n");
    write_file("leaves",
               "        30 cycles:u:      1139 parse (/app)\n        70 cycles:u:      1180 sort (/app)\n");
    make_mock("case $* in *--hide-call-graph) cat leaves;; *) cat chains;; esac");
    expect_text(output_of(WITH_MOCK "benchtop profile perf.data --format tsv | cut -f1,2 | head -3"),
                "function\tcount\nsort\t70\nparse\t30\n");
}

Test(perf, a_compressed_or_piped_recording_reaches_perf_whole)
{
    make_mock("cat " RECORDED "after.perf.txt");
    expect_part(
        output_of("gzip -k perf.data && " WITH_MOCK "benchtop profile perf.data.gz && cmp input perf.data"),
        "sort_items");
    expect_part(output_of("rm input; cat perf.data | " WITH_MOCK "benchtop profile - && cmp input perf.data"),
                "sort_items");
}

Test(perf, a_missing_or_failing_perf_is_named)
{
    make_mock("echo 'incompatible file format' >&2; exit 3");
    expect_refusal(WITH_MOCK "benchtop profile perf.data",
                   "perf.data: `perf script` failed with status 3: incompatible file format");
    expect_refusal(WITHOUT_PERF "profile perf.data", "cannot run perf: it is not installed");
    output_of("mkdir d && mv perf.data d && cp " RECORDED "after.perf.txt d");
    const struct outcome folder = shell(WITHOUT_PERF "import --db c.db d");
    cr_expect_eq(folder.status, 0);
    expect_part(folder.err, "cannot run perf");
}

Test(perf, the_cache_cannot_name_the_format_that_runs_perf)
{
    const struct profile_file_entry entry = {.format = "perf-data", .source = "perf.data"};
    char bytes[] = "PERFILE2h\0";
    struct profile_file file;
    struct diag diag;
    cr_assert_not(profile_file_read(&scratch, &entry, bytes, sizeof bytes - 1, &file, &diag));
    expect_part(diag.text, "which this benchtop lacks");
}
