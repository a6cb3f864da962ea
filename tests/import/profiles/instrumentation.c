/* LLVM's instrumentation profiles, and the files that we refuse. All data here is made up. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/analysis/profile/overlap.h"
#include "src/analysis/profile/summary.h"
#include "src/model/profile/temporal_traces.h"
#include "tests/support/instrumented.h"
#include "tests/support/tsv.h"

SUITE(instrumentation);

static const char *fixture_path(const char *extension)
{
    return arena_printf(&scratch, "%s/import/profiles/instrumented.%s", getenv("TESTS"), extension);
}

static const struct profile *parse_profile(const char *text)
{
    write_file("p", text);
    return read_instrumented("p").profiles.items;
}

static const char *file_listing(const char *path)
{
    const struct profile_file profile_file = read_instrumented(path);
    return instrumented_listing(&profile_file);
}

#define FIXTURE_LISTING(untraceable)                                                                      \
    "cs-ir main #1000000000000001 hot | counter 0 = 6 entry, hot\n"                                       \
    "ir a.c;leaf #4 cold | counter 0 = 0 entry\n"                                                         \
    "ir main #1 hot | counter 0 = 1 entry | counter 1 = 90 hot | indirect call 0 = 90 | calls = 50 work " \
    "| calls = 30 a.c;leaf | calls = 10 [not instrumented] | memory operation 1 = 4 | size 8 = 4 "        \
    "| vtable load 0 = 7 | loads = 7 _ZTV1A | bitmap MC/DC test vectors executed: 3\n"                    \
    "ir marked #5 hot | marked hot by a sample profile, in place of counts\n"                             \
    "ir work #2 hot | counter 0 = 900 entry, hot\n"                                                       \
    "ir work #3 cold | counter 0 = 9 entry\n"                                                             \
    "trace of weight 1 among 5: main, work\n"                                                             \
    "trace of weight 3 among 5: main, " untraceable ", a.c;leaf"

/* The ref is from `printf gone | md5sum`. */
Test(instrumentation, both_forms_give_every_detail)
{
    expect_text(file_listing(fixture_path("proftext")), FIXTURE_LISTING("gone"));
    expect_text(file_listing(fixture_path("profdata")), FIXTURE_LISTING("[unknown 7ee4f5e78bf5c150]"));
    const struct temporal_traces *text = read_instrumented(fixture_path("proftext")).traces,
                                 *indexed = read_instrumented(fixture_path("profdata")).traces;
    cr_assert(text->functions.count == 4 && indexed->functions.count == 4);
    cr_expect_eq(text->functions.items[0].ref, 0xdb956436e78dd5fa);
    for (size_t i = 0; i < 4; i++) {
        cr_expect_eq(text->functions.items[i].ref, indexed->functions.items[i].ref);
        cr_expect_eq(indexed->functions.items[i].has_name, i != 2);
    }
}

/* The figures are llvm-profdata's. */
Test(instrumentation, the_summary_leaves_out_markers_and_context_sensitive_records)
{
    const struct profile_summary *summary =
        &read_instrumented(fixture_path("profdata")).profiles.items->summary;
    cr_expect(summary->functions == 4 && summary->counts == 5 && summary->total_count == 1000);
    cr_expect(summary->max_function_count == 900 && summary->max_internal_count == 90);
    cr_expect(summary->hot_threshold == 90 && summary->cold_threshold == 9 && summary->working_set_size == 2);
}

Test(instrumentation, counts_are_exact_in_64_bits)
{
    const struct profile *profile =
        parse_profile("f\n1\n3\n9007199254740993\n9007199254740993\n18000000000000000001\n");
    const struct cutoff *cutoffs = profile->summary.cutoffs.items;
    cr_expect_eq(profile->summary.total_count, 18018014398509481987U);
    cr_expect(cutoffs[12].millionths == 999000 && cutoffs[12].counts == 1);
    cr_expect(cutoffs[13].min_count == 9007199254740993 && cutoffs[13].counts == 3);
    expect_part(output_of("benchtop profile p --format csv"), ",18018014398509481987,");

    profile = parse_profile("f\n1\n1\n18000000000000000000\ng\n1\n1\n18000000000000000000\n");
    cr_expect_eq(profile->summary.total_count, UINT64_MAX);
    expect_near(profile->functions.items->share, 0.5);
}

Test(instrumentation, the_first_counter_is_the_calls_only_where_it_is)
{
    static const struct {
        const char *flags;
        bool has_entries;
    } cases[] = {{"", true},
                 {":FE\n", true},
                 {":ir\n", false},
                 {":ir\n:entry_first\n", true},
                 {":csir\n:not_entry_first\n", false},
                 {":single_byte_coverage\n", false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_eq(parse_profile(arena_printf(&scratch, "%sf\n1\n1\n1\n", cases[i].flags))
                         ->functions.items->has_entries,
                     cases[i].has_entries, "%s", cases[i].flags);
}

Test(instrumentation, bit_60_means_context_only_in_ir)
{
    cr_expect_eq(parse_profile("f\n0x1000000000000000\n1\n1\n")->kind, PROFILE_FRONT_END);
    cr_expect_eq(parse_profile(":csir\nf\n0x1000000000000000\n1\n1\n")->kind, PROFILE_CS_IR);
    cr_expect_eq(parse_profile(":ir\n")->kind, PROFILE_IR);
}

Test(instrumentation, a_size_that_stands_for_a_range_says_so)
{
    write_file("p", ":ir\nf\n1\n1\n9\n1\n1\n1\n3\n5:1\n16:2\n17:6\n");
    expect_part(file_listing("p"), "memory operation 0 = 9 | size 17+ = 6 | size 16 = 2 | size 5 = 1");
}

Test(instrumentation, text_as_people_save_it)
{
    write_file("p", "\xef\xbb\xbf# note\r\n\r\nf \r\n010\r\n  \r\n1\t\r\n010\r\n$s4main\r\n0b11\r\n1\r\n0");
    expect_text(file_listing("p"), "front-end $s4main #3 cold | counter 0 = 0 entry\n"
                                   "front-end f #8 hot | counter 0 = 10 entry, hot");
    output_of("benchtop profile p");
}

Test(instrumentation, faults_in_text_have_a_position)
{
    static const char *const cases[][2] = {
        {":ir\n:fast\n", "p:2:1: expected a flag such as :ir, :fe or :csir, found \":fast\""},
        {":ir\nf\n1\n0\n", "p:4:1: expected the number of counters, found \"0\""},
        {":ir\nf\n1\n1\n0x10\n", "p:5:1: expected a count"},
        {":ir\nf\n1\n1\n18446744073709551616\n", "p:5:1: expected a count"},
        {":ir\nf\n1\n2\n1000\n", "p:6:1: expected a count (a whole number below 2^64), but the file ends"},
        {":ir\nf\n1\n4000000000\n1\n", "p:4:1: the number of counters is 4000000000, more than the rest"},
        {":ir\nf\n1\n1\n5\n70\n", "p:6:1: expected the next function, or 1 to 3 kinds"},
        {":ir\nf\n1\n1\n5\n$1\n256\n", "p:7:1: expected a bitmap byte"},
        {":ir\nf\n1\n1\n5\n1\n3\n", "p:7:1: expected a kind of value"},
        {":ir\nf\n1\n1\n5\n1\n1\n1\n1\ng:4\n", "p:10:1: expected SIZE:COUNT"},
        {":ir\nf\n1\n1\n5\n:ir\n", "p:6:1: a second profile starts here"},
        {"f\n# Func Hash:\nx\n", "p:3:1: expected a function's hash"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("p", cases[i][0]);
        expect_refusal("benchtop profile p", cases[i][1]);
    }
}

Test(instrumentation, other_text_is_not_taken_for_a_profile)
{
    static const char *const texts[] = {"time\n12\n3\n5\n6\n7\n8\n9\n", "3\n1\n1\n4\n", "# Notes\n:smile:\n",
                                        "Totals\n2024\n1\n7\nand so on\n", "PERFILE2 is perf's magic\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        write_file("p", texts[i]);
        expect_refusal("benchtop import p", "in no known format");
    }
}

/* Reads a copy of exactly `size` bytes, so that the sanitizers see any access beyond them. */
static bool is_readable_as(const char *format, const char *bytes, size_t size, struct diag *diag)
{
    struct arena arena = {0};
    struct profile_file profile_file;
    const bool ok = profile_file_read(&arena, &(struct profile_file_entry){.source = "p", .format = format},
                                      arena_copy_part(&arena, bytes, size), size, &profile_file, diag);
    arena_release(&arena);
    return ok;
}

struct image {
    char bytes[320];
    size_t size;
};

static void append_number(struct image *image, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        image->bytes[image->size++] = (char)(value >> 8 * i);
}

static void append_words(struct image *image, bool is_wanted, size_t count, const uint64_t *words)
{
    for (size_t i = 0; is_wanted && i < count; i++)
        append_number(image, words[i], 8);
}

/* A front-end profile of `main` alone, with hash 9 and counters 7 and 3. */
static struct image one_function_image(uint64_t version)
{
    const uint64_t header =
        UINT64_C(8) * (5 + (version >= 8) + (version >= 9) + (version >= 10) + (version >= 12));
    const uint64_t bucket = header + (version >= 4 ? 16 : 0);
    const uint64_t data =
        UINT64_C(8) * (3 + (version >= 2) + (version >= 3) + (version >= 11) + (version >= 14));
    const uint64_t table = bucket + 32 + data, after = table + 24;
    struct image image = {0};
    append_words(&image, true, header / 8,
                 (uint64_t[]){0x8169666f72706cff, version, 0, 0, table, 0, after, 0, after + 8});
    image.size = bucket;
    append_number(&image, 1, 2);
    append_words(&image, true, 3, (uint64_t[]){0xdb956436e78dd5fa, 4, data});
    append_number(&image, 0x6e69616d, 4);
    append_number(&image, 9, 8);
    append_words(&image, version >= 2, 1, (uint64_t[]){2});
    append_words(&image, true, 2, (uint64_t[]){7, 3});
    append_words(&image, version >= 11, 1, (uint64_t[]){0});
    append_words(&image, version >= 14, 1, (uint64_t[]){0});
    append_words(&image, version >= 3, 1, (uint64_t[]){8});
    image.size = table;
    append_words(&image, true, 3 + (version >= 9) + (version >= 12), (uint64_t[]){1, 1, bucket, 0, 0});
    return image;
}

static void write_bytes(const char *path, const char *bytes, size_t size)
{
    FILE *file = fopen(path, "w");
    cr_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static void expect_every_truncation_to_fail(const char *bytes, size_t size)
{
    struct diag diag;
    for (size_t cut = 0; cut < size; cut++)
        if (is_readable_as("llvm-indexed", bytes, cut, &diag) || !starts_with(diag.text, "p: at byte ") ||
            !strstr(diag.text, "cut off"))
            cr_assert_fail("%zu of %zu bytes: %s", cut, size, diag.text);
}

Test(instrumentation, every_version_is_read_whole_or_not_at_all)
{
    for (uint64_t version = 1; version <= 14; version++) {
        const struct image image = one_function_image(version);
        write_bytes("p", image.bytes, image.size);
        expect_text(file_listing("p"),
                    "front-end main #9 hot | counter 0 = 7 entry, hot | counter 1 = 3 hot");
        expect_every_truncation_to_fail(image.bytes, image.size);
    }
    const struct image image = one_function_image(15);
    write_bytes("p", image.bytes, image.size);
    expect_refusal("benchtop profile p",
                   "version 15, and benchtop reads 1 to 14; convert it with `llvm-profdata");
}

Test(instrumentation, profiles_of_llvm_23_are_read)
{
    output_of("cp \"$TESTS\"/cases/traces/llvm23*.profdata .");
    expect_text(columns_of("function count", "profile llvm23.profdata"), "main|190\nleaf|7");
    expect_part(file_listing("llvm23-bitmap.profdata"), "counter 0 = 100");
    expect_part(file_listing("llvm23-bitmap.profdata"), "test vectors executed: 8"); /* 0x11, 0x22 and 0x33 */
}

/* A bitmap of 9 bytes and one of uniformity of 1, each padded, then a memory operation that saw size 8 five
 * times. */
Test(instrumentation, values_follow_packed_bitmaps)
{
    const uint64_t data[] = {
        9, 1, 7, 9, 0x0101010101010101, 3, 1, 1, 40 | UINT64_C(1) << 32, 1 | UINT64_C(1) << 32, 1, 8, 5};
    const uint64_t bucket = 88, table = bucket + 32 + sizeof data;
    struct image image = {0};
    append_words(&image, true, 11,
                 (uint64_t[]){0x8169666f72706cff, 14, 0, 0, table, 0, table + 24, 0, table + 32, 0, 0});
    append_number(&image, 1, 2);
    append_words(&image, true, 3, (uint64_t[]){0xdb956436e78dd5fa, 4, sizeof data});
    append_number(&image, 0x6e69616d, 4);
    append_words(&image, true, COUNT_OF(data), data);
    image.size = table;
    append_words(&image, true, 5, (uint64_t[]){1, 1, bucket, 0, 0});
    write_bytes("p", image.bytes, image.size);
    expect_part(file_listing("p"), "size 8 = 5 | bitmap MC/DC test vectors executed: 10");
    expect_every_truncation_to_fail(image.bytes, image.size);
}

Test(instrumentation, every_truncation_is_refused)
{
    size_t size;
    const char *bytes = read_file(fixture_path("profdata"), &size);
    expect_every_truncation_to_fail(bytes, size);
    write_bytes("p", bytes, 5);
    expect_refusal("benchtop profile p",
                   "p: at byte 0: no room for the header before the file ends at byte 5");
    output_of("cat '%s' '%s' >p", fixture_path("profdata"), fixture_path("profdata"));
    expect_refusal("benchtop profile p", "at byte 1248: a second profile starts here");
}

/* The offsets are those of the fixture's fields. */
Test(instrumentation, offsets_and_counts_that_lead_astray_are_refused)
{
    static const struct {
        size_t at;
        uint64_t word;
        const char *message;
    } cases[] = {
        {32, 5000,
         "at byte 32: the table of functions should be at byte 5000, but the file ends at byte 1248"},
        {32, 32, "at byte 32: the table of functions cannot be at byte 32"},
        {56, UINT64_MAX, "at byte 56: the traces should be at byte 18446744073709551615"},
        {64, 0, "at byte 64: the list of vtables cannot be at byte 0"},
        {80, UINT64_C(1) << 61, "no room for the detailed summary"},
        {0x3b2, UINT64_MAX, "at byte 962: no room for a function's name"},
        {0x3ba, 0x500, "at byte 966: no room for a function's data"},
        {0x3ce, UINT64_C(1) << 61, "at byte 982: no room for a function's counters"},
        {0x3ce, 0, "at byte 982: a function without counters"},
        {0x3e6, 0, "at byte 1002: no room for a function's block of values"},
        {0x418, UINT64_C(1) << 61, "at byte 1064: no room for the table of functions"},
        {0x420, 5, "at byte 1056: the table lists 5 names but leads to 4"},
        {0x440, 0x208, "at byte 1088: a bucket is said to be at byte 520, not 782"},  /* the one before it */
        {0x440, 0x440, "at byte 1088: a bucket is said to be at byte 1088, not 782"}, /* itself */
        {0x47c, 0, "at byte 1146: the vtables' names do not decompress"},
        {0x488, UINT64_MAX, "at byte 1248: no room for a trace"},
        {0x4a0, UINT64_MAX, "at byte 1192: no room for a trace"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t size;
        char *bytes = read_file(fixture_path("profdata"), &size);
        struct image word = {0};
        struct diag diag;
        append_number(&word, cases[i].word, 8);
        memcpy(bytes + cases[i].at, word.bytes, word.size);
        cr_assert_not(is_readable_as("llvm-indexed", bytes, size, &diag), "%s", cases[i].message);
        expect_part(diag.text, cases[i].message);
    }
}

Test(instrumentation, any_damaged_byte_is_harmless_or_located)
{
    static const char *const forms[][2] = {{"profdata", "llvm-indexed"}, {"proftext", "llvm-text"}};
    for (size_t form = 0; form < COUNT_OF(forms); form++) {
        size_t size, refused = 0;
        char *bytes = read_file(fixture_path(forms[form][0]), &size);
        for (size_t i = 0; i < 2 * size; i++) {
            const uint8_t mask = i % 2 ? 0x01 : 0x70;
            struct diag diag;
            ((uint8_t *)bytes)[i / 2] ^= mask;
            if (!is_readable_as(forms[form][1], bytes, size, &diag)) {
                refused++;
                if (form == 0 && !starts_with(diag.text, "p: at byte "))
                    cr_assert_fail("%s", diag.text);
            }
            ((uint8_t *)bytes)[i / 2] ^= mask;
        }
        cr_expect_gt(refused, size / 4);
    }
}

Test(instrumentation, overlap_adds_the_lesser_shares_of_matching_counters)
{
    const struct profile *base = parse_profile(":ir\nf\n1\n2\n10\n10\n1\n0\n1\n2\nx:3\ny:1\n"
                                               "f\n1\n2\n30\n0\n1\n0\n1\n1\ny:4\n"
                                               "g\n1\n1\n25\nh\n1\n1\n25\n");
    const struct profile *test = parse_profile(":ir\nf\n1\n2\n2\n3\n1\n0\n1\n2\nz:1\ny:1\n"
                                               "g\n2\n1\n1\nh\n1\n2\n1\n1\nnew\n1\n1\n2\n");
    const struct overlap overlap = profile_overlap(base, test);
    expect_near(overlap.overlap, 0.2 + 0.1);
    expect_near(overlap.mismatch, 0.3);
    expect_near(overlap.only_in_test, 0.2);
    expect_near(overlap.calls, 0.5);
    cr_expect(isnan(overlap.memory_sizes));
    cr_expect(isnan(profile_overlap(base, parse_profile("f\n1\n2\n1\n1\n")).overlap));
    cr_expect(isnan(profile_overlap(base, parse_profile(":ir\nf\n1\n2\n0\n0\n")).overlap));
}

Test(instrumentation, stacks_overlap_by_name)
{
    struct function before[] = {{"a", .share = 0.75}, {"b", .share = 0.25}};
    struct function after[] = {{"c", .share = 0.1}, {"b", .share = 0.5}, {"a", .share = 0.4}};
    expect_near(profile_overlap(&(struct profile){PROFILE_STACKS, .functions = {before, 2}},
                                &(struct profile){PROFILE_STACKS, .functions = {after, 3}})
                    .overlap,
                0.65);
}

Test(instrumentation, a_stated_summary_gives_thresholds_and_a_working_set)
{
    struct cutoff cutoffs[] = {{10000, 500, 1}, {999000, 100, 3500000}, {999999, 1, 4000000}};
    struct profile_summary summary = {.cutoffs = {cutoffs, 2}, .is_partial = true, .partial_ratio = 0.5};
    summary_set_thresholds(&summary, PROFILE_SAMPLE);
    cr_expect(!summary.has_thresholds && classify_heat(&summary, 500) == HEAT_UNCLASSIFIED);
    summary.cutoffs.count = 3;
    summary_set_thresholds(&summary, PROFILE_SAMPLE);
    cr_expect(summary.working_set_size == 14000 && summary.working_set == WORKING_SET_LARGE);
    cr_expect(classify_heat(&summary, 100) == HEAT_HOT && classify_heat(&summary, 1) == HEAT_COLD);
    cr_expect(classify_heat(&summary, 99) == HEAT_UNCLASSIFIED &&
              classify_heat(&summary, 2) == HEAT_UNCLASSIFIED);
    summary_set_thresholds(&summary, PROFILE_IR);
    cr_expect_eq(summary.working_set, WORKING_SET_HUGE);
}

#define RAW_PROFILE "\x81rforpl\xff\x0a\0\0\0\0\0\0\x01"

Test(instrumentation, what_only_its_tool_can_read_is_refused_with_the_command)
{
    static const struct {
        const char *name, bytes[17], *message;
    } cases[] = {
        {"a b.profraw", RAW_PROFILE, "`llvm-profdata merge 'a b.profraw' -o 'a b.profdata'`"},
        {"big", "\xfflprofR\x81\x01\0\0\0\0\0\0\x08", "a raw profile (version 8)"},
        {"r.profdata", RAW_PROFILE, "merge r.profdata -o r.profdata.profdata`"},
        {"s.prof", "\x84\xe4\xd0\xb1\xf4\xc9\x94\xa8S",
         "`llvm-profdata merge --sample --text s.prof -o s.proftext`"},
        {"-m.bc", "BC\xc0\xde", "`llvm-dis ./-m.bc -o ./-m.ll`"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_bytes(cases[i].name, cases[i].bytes, 16);
        expect_refusal(arena_printf(&scratch, "benchtop profile -- '%s'", cases[i].name), cases[i].message);
    }
    expect_refusal("gzip s.prof && benchtop profile s.prof.gz",
                   "save it as a plain file and convert it: `llvm-profdata merge --sample --text s.prof -o");
}

Test(instrumentation, in_a_folder_they_fail_only_if_nothing_else_is_there)
{
    output_of("mkdir d");
    write_bytes("d/1.profraw", RAW_PROFILE, 16);
    expect_refusal("benchtop profile d", "`llvm-profdata merge d/1.profraw -o 1.profdata`");
    write_bytes("d/2.profraw", RAW_PROFILE, 16);
    expect_refusal("benchtop profile d",
                   "d: holds 2 files that must be converted first, such as d/1.profraw");
    const struct outcome outcome = shell("cp '%s' d && benchtop profile d", fixture_path("profdata"));
    cr_expect_eq(outcome.status, 0);
    expect_part(outcome.err,
                "d: skipped 2 files that must be converted first, such as d/1.profraw: a raw profile");
}
