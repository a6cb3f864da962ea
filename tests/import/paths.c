/* How an import finds files in folders, archives and pipes, and what it does with damaged files. */
#include <stdlib.h>
#include <string.h>

#include "src/import/import.h"
#include "tests/support/tsv.h"

SUITE(paths);

Test(paths, folders_archives_and_pipes_give_what_the_files_give)
{
    output_of("mkdir -p d/deeper && cp \"$SAMPLES\"/nightly/gcc-O2/2025-04-07.json d/one && cp "
              "\"$SAMPLES\"/nightly/gcc-O2/2025-04-08.json d/deeper/two.txt"
              " && echo hello >d/NOTES && tar czf d.tgz d && tar cf - d.tgz >nested.tar");
    const char *expected = output_of("benchtop export d/one d/deeper/two.txt");
    static const char *const commands[] = {
        "benchtop export ./d",
        "benchtop export d.tgz",
        "benchtop export nested.tar",
        "benchtop export - <d.tgz",
        "cat d/one d/deeper/two.txt | benchtop export -",
        "gzip <d/one | benchtop export - d/deeper",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        expect_text(output_of("%s", commands[i]), expected);
    expect_part(shell("benchtop export d.tgz").err, "skipped 1 file in no known format: d.tgz/d/NOTES");
}

Test(paths, csv_among_other_results_is_skipped_unless_asked_for)
{
    output_of("mkdir d && cp \"$SAMPLES\"/nightly/gcc-O2/2025-04-07.json d && printf 'test,value\\na,1\\n' "
              ">d/extra.csv");
    expect_text(columns_of("format", "list runs d"), "lnt");
    expect_text(columns_of("format", "list runs d --from csv"), "csv");
}

Test(paths, an_empty_result_in_a_folder_does_not_let_a_gate_pass)
{
    output_of("mkdir d && cp \"$SAMPLES\"/nightly/gcc-O2/2025-04-0[78].json d && touch d/2025-04-09.json "
              "d/empty.log");
    const struct outcome outcome = shell("benchtop report ./d --fail-on failed");
    cr_expect_eq(outcome.status, 2);
    expect_part(outcome.err, "d/2025-04-09.json:1:1: the file is empty");
}

Test(paths, a_sequence_that_comes_from_the_alphabet_is_pointed_out)
{
    output_of(
        "mkdir d && printf 'test,time\\na,1\\n' >d/slow.csv && printf 'test,time\\na,2\\n' >d/fast.csv");
    expect_part(shell("benchtop report ./d").err, "\"slow\" is taken to follow \"fast\"");
    expect_text(shell("benchtop report d/slow.csv d/fast.csv").err, "");
}

Test(paths, commits_that_a_wildcard_has_sorted_are_pointed_out)
{
    output_of("for hash in f1c09aa 0b77b2e 9ad41c3; do "
              "mkdir $hash && printf 'test,time\\na,%%d\\n' 0x$hash >$hash/r.csv; done");
    expect_part(shell("benchtop report */r.csv").err, "f1c09aa may not be the newest");
    expect_text(shell("benchtop report f1c09aa/r.csv 0b77b2e/r.csv 9ad41c3/r.csv").err, "");
    output_of("benchtop import */r.csv");
    expect_part(shell("benchtop report --fail-on regressed").err, "import --git");
}

Test(paths, before_comes_before_after)
{
    static const char *const pairs[][2] = {
        {"before", "after"}, {"bench_old", "bench_new"}, {"main", "feature"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        output_of("rm -rf d && mkdir d && printf 'test,time\\na,1\\n' >d/%s.csv && printf "
                  "'test,time\\na,2\\n' >d/%s.csv",
                  pairs[i][0], pairs[i][1]);
        expect_text(columns_of("reference current", "report ./d"), "1|2");
        expect_text(shell("benchtop report ./d").err, "");
    }
}

Test(paths, an_archive_is_read_in_the_sequence_of_a_folder)
{
    output_of("mkdir -p d/.old && for name in b a .old/c; do printf 'test,time\\nt,1\\n' >d/$name.csv; done"
              " && echo 'Built with clang.exe 17' >d/NOTES && tar cf d.tar d/b.csv d/NOTES d/a.csv d/.old");
    expect_text(columns_of("order", "list runs d.tar"), "a\nb");
    expect_text(columns_of("order", "list runs d"), "a\nb");
}

Test(paths, equal_files_of_one_name_are_still_two_orders)
{
    output_of("mkdir old new && printf 'test,size\\nt,1\\n' | tee old/size.csv >new/size.csv");
    expect_text(columns_of("verdict", "report --fail-on regressed old/size.csv new/size.csv"), "unchanged");
}

Test(paths, json_that_is_cut_off_below_a_log_is_an_error_in_a_folder)
{
    output_of(
        "mkdir d && (echo starting; head -c 500 \"$SAMPLES\"/nightly/gcc-O2/2025-04-07.json) >d/1.json");
    expect_refusal("benchtop report ./d", "d/1.json:");
}

Test(paths, a_cut_archive_gives_nothing)
{
    output_of("tar czf all.tgz -C \"$SAMPLES\" nightly && head -c 5000 all.tgz >cut.tgz");
    expect_refusal("benchtop export cut.tgz", "cut.tgz: damaged or cut off");
    output_of("gzip </dev/null >empty.gz");
    expect_refusal("benchtop export empty.gz", "the file is empty");
}

static bool accept_batch(void *context, const struct batch *batch, struct diag *diag)
{
    (void)context, (void)diag;
    return batch != NULL;
}

static void save_message(void *context, const char *text)
{
    *(const char **)context = arena_copy(&scratch, text);
}

static bool check_progress(void *context, const char *path, size_t size, double done)
{
    (void)context, (void)path, (void)size;
    return done <= 1;
}

/* The error, or NULL if the bytes were read. */
static const char *import_error(const char *bytes, size_t size)
{
    const char *message = NULL;
    struct importer importer = {
        &scratch, &(struct import_options){0},
        .hooks = {&message, accept_batch, save_message, save_message, check_progress}};
    import_bytes(&importer, "in", bytes, size);
    cr_assert_eq(importer.stored + importer.failed, 1);
    return importer.failed ? message : NULL;
}

Test(paths, json_cut_anywhere_is_refused_with_a_position)
{
    const char *whole = output_of("cat \"$SAMPLES\"/nightly/gcc-O2/2025-04-07.json");
    for (size_t size = 0; whole + size <= strrchr(whole, '}'); size++) {
        const char *error = import_error(whole, size);
        cr_assert(error && starts_with(error, "in:") && is_digit(error[3]), "at %zu: %s", size, error);
    }
}

Test(paths, garbled_files_are_read_or_refused_by_name)
{
    static const char *const sources[] = {
        "cat \"$SAMPLES\"/nightly/gcc-O2/2025-05-27.json",
        "cat failed.json",
        "cat \"$SAMPLES\"/spec2006/*.yaml",
        "benchtop export failed.json",
        "printf 'a.exec 1\\na.hash f\\nb.exec.status 1\\n'",
    };
    static const char noise[] = "\",;\t\n\r{}[]:-.0e\\ \xff";
    uint64_t seed = 11;
    write_file("failed.json",
               "{\"format_version\": \"2\", \"machine\": {\"name\": \"m\"}, \"run\": {\"order\": 1, "
               "\"start_time\": \"2025-05-27T22:00:00Z\"}, \"tests\": [{\"name\": \"a\", \"hash\": \"f00d\", "
               "\"code_size\": 614, "
               "\"execution_status\": 1, \"execution_time\": [0.25, 0.5, 0.75]}]}");
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        const char *whole = output_of("%s", sources[i]);
        const uint32_t size = (uint32_t)strlen(whole);
        for (int round = 0; round < 400; round++) {
            char *bytes = arena_copy(&scratch, whole);
            for (uint32_t n = 1 + random_below(&seed, 4); n; n--)
                bytes[random_below(&seed, size)] = noise[random_below(&seed, sizeof noise)];
            const char *error = import_error(bytes, size);
            cr_assert(!error || starts_with(error, "in:"), "%s", error);
        }
    }
}

Test(paths, a_newest_file_without_results_is_a_failed_run)
{
    output_of("for n in 1 2 3; do mkdir -p d/$n; echo 'BenchmarkSum 100 25 ns/op' >d/$n/go.txt; echo hello "
              ">d/$n/log.txt; done");
    write_file("d/2/go.txt", "make: *** [bench] Error 1\n");
    output_of("benchtop report ./d --fail-on regressed");
    write_file("d/3/go.txt", "");
    static const char *const commands[] = {"report ./d --fail-on regressed", "import ./d", "compare d/1 d/3"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const struct outcome outcome = shell("benchtop %s", commands[i]);
        cr_expect_eq(outcome.status, 2, "%s", commands[i]);
        expect_part(outcome.err, "d/3/go.txt: holds no results, although ");
    }
}
