/* Go 1.26.3 made recorded/go-*.pprof, in which only the program's path was changed. Their expected values are
 * the flat and cum of its `go tool pprof -top`. */
#include "tests/support/pprof_file.h"
#include "tests/support/tsv.h"

#define RECORDED "$TESTS/import/profiles/recorded/"

SUITE(pprof);

static const char *counts_of(const char *arguments)
{
    return columns_of("function count inclusive", arena_printf(&scratch, "profile %s", arguments));
}

Test(pprof, a_cpu_profile_has_inlined_frames_and_counts_recursion_once)
{
    const char *counts = counts_of(RECORDED "go-cpu.pprof");
    expect_part(counts, "main.hash|0.46|0.52\nmain.mix|0.06|0.06\n");
    expect_part(counts, "main.descend|0|0.33");
    expect_part(counts_of(RECORDED "go-cpu.pprof --metric samples"), "main.hash|46|52\nmain.mix|6|6\n");
    output_of("zcat <" RECORDED "go-cpu.pprof >default.pgo && benchtop import default.pgo --order r1");
    expect_text(counts_of("default.pgo"), counts);
    expect_text(counts_of("@r1"), counts);
    expect_part(output_of("benchtop profile default.pgo"), "total 520.0 ms");
    expect_part(output_of("benchtop profile default.pgo --format json"), "\"unit\": \"s\"");
}

Test(pprof, the_default_metric_is_the_stated_one_or_the_last)
{
    expect_part(counts_of(RECORDED "go-heap.pprof"), "main.keep|6063483|6063483\nruntime.mallocgc|524528|");
    expect_part(counts_of(RECORDED "go-allocs.pprof"), "main.churn|44738786|44738786\nmain.keep|6063483|");
    expect_part(output_of("benchtop profile " RECORDED "go-allocs.pprof"), "42.67 MiB");
    expect_part(counts_of(RECORDED "go-mutex.pprof"), "sync.(*Mutex).Unlock|0.033450087|0.033450087\n");
    expect_part(counts_of(RECORDED "go-mutex.pprof --metric contentions"), "runtime.unlock|6|6\n");
    expect_refusal("benchtop profile " RECORDED "go-cpu.pprof --metric delay", "it has cpu, samples");
}

Test(pprof, two_files_are_compared_by_one_metric)
{
    expect_text(columns_of("count base_count", "profile " RECORDED "go-heap.pprof " RECORDED
                                               "go-allocs.pprof --filter main.churn"),
                "44738786|44738786");
    expect_part(output_of("benchtop profile " RECORDED "go-heap.pprof " RECORDED "go-cpu.pprof"),
                "they count different things");
}

/* Two functions, with a count of events and their measure. */
static void write_two(const char *path, const char *unit, uint64_t period, uint64_t each, uint64_t f,
                      uint64_t g)
{
    struct pprof_file out = pprof_open(path);
    pprof_sample_type(&out, "events", "count");
    pprof_sample_type(&out, "cost", unit);
    pprof_period(&out, "cost", unit, period);
    pprof_function(&out, 1, "f");
    pprof_function(&out, 2, "g");
    pprof_sample(&out, NUMBERS(1), NUMBERS(f, f * each));
    pprof_sample(&out, NUMBERS(2), NUMBERS(g, g * each));
    pprof_close(&out);
}

static const char *difference(const char *unit, uint64_t period, uint64_t each, uint64_t scale)
{
    write_two("a", unit, period, each, 10 * scale, 10 * scale);
    write_two("b", unit, period, each, 12 * scale, 8 * scale);
    return output_of("benchtop profile a b");
}

/* From 50% to 60% is 0.6 standard errors with 20 samples a side, and 6.4 with 2000. */
Test(pprof, sampling_error_follows_the_number_of_samples)
{
    expect_part(difference("nanoseconds", 10000000, 10000000, 1), "No function's share grew beyond");
    expect_part(difference("nanoseconds", 10000000, 10000000, 100), "f's share grew most: 50% → 60%");
    expect_part(difference("bytes", 524288, 16, 32768), "No function's share grew beyond");
    expect_part(difference("bytes", 524288, 16, 3276800), "f's share grew most");
    expect_part(difference("bytes", 524288, 50 << 20, 1), "f's share grew most"); /* each was sampled */
    expect_part(difference("bytes", 1, 16, 1), "f grew most: 160 B → 192 B (+32 B)");
}

static void write_allocations(const char *drop, const char *keep)
{
    struct pprof_file out = pprof_open("a");
    pprof_sample_type(&out, "space", "bytes");
    pprof_text_field(&out, 7, drop);
    pprof_text_field(&out, 8, keep);
    pprof_mapping(&out, 1, "/lib/libz.so.1");
    pprof_function(&out, 900, "main");
    pprof_function(&out, 7, "_Znam");
    pprof_function(&out, 8, "mmap");
    pprof_function(&out, 9, "grow");
    pprof_location(&out, 20, NUMBERS(7, 9));
    pprof_location(&out, 21, NULL, 0);
    pprof_sample(&out, NUMBERS(8, 20, 900), NUMBERS(50));
    pprof_sample(&out, NUMBERS(21, 900), NUMBERS(7));
    pprof_sample(&out, NULL, 0, NUMBERS(2));
    pprof_close(&out);
}

Test(pprof, frames_are_dropped_as_the_file_asks_and_addresses_count_for_their_library)
{
    write_allocations("malloc|operator new(\\[\\])?|ma", "");
    expect_text(counts_of("a"), "grow|50|50\n[libz.so.1]|7|7\n[unknown]|2|2\nmain|0|57");
    write_allocations("operator.*|mmap", "operator new..");
    expect_part(counts_of("a"), "_Znam|50|50\n");
    write_allocations("((m{99}){99}){99}", "");
    expect_part(counts_of("a"), "mmap|50|50\n");
    expect_part(shell("benchtop profile a").err, "kept all frames");
}

Test(pprof, negative_values_are_never_shown_as_counts)
{
    write_two("a", "bytes", 0, UINT64_MAX, 3, 2);
    expect_text(counts_of("a"), "f|3|3\ng|2|2");
    expect_part(shell("benchtop profile a").err, "left out cost, which has negative values");
    write_two("a", "bytes", 0, 1, 3, UINT64_MAX);
    expect_refusal("benchtop profile a", "give the two files that it was made of");
}

Test(pprof, damage_is_reported_with_its_offset)
{
    write_two("whole", "bytes", 0, 1, 3, 2);
    output_of("head -c -1 whole >a; cat whole whole >b");
    expect_refusal("benchtop profile a", "not a whole protobuf field; was the file cut off?");
    expect_refusal("benchtop profile b", "an id is used twice");
    struct pprof_file out = pprof_open("c");
    pprof_sample_type(&out, "cpu", "nanoseconds");
    pprof_sample(&out, NUMBERS(4), NUMBERS(1));
    pprof_close(&out);
    expect_refusal("benchtop profile c", "c: at byte 31: the profile has no location 4");
}

Test(pprof, files_without_names_are_refused_with_the_command_that_adds_them)
{
    struct pprof_file out = pprof_open("a");
    pprof_sample_type(&out, "cpu", "nanoseconds");
    pprof_location(&out, 1, NULL, 0);
    pprof_sample(&out, NUMBERS(1), NUMBERS(1));
    pprof_close(&out);
    expect_refusal("benchtop profile a", "go tool pprof -proto PROGRAM");
    output_of("{ head -c 8 /dev/zero; printf '\\3'; head -c 31 /dev/zero; } >cpu.prof");
    expect_refusal("benchtop profile cpu.prof", "`go tool pprof -proto PROGRAM cpu.prof > cpu.pb.gz`");
    write_file("heap.txt", "heap profile: 1: 16 [1: 16] @ heap/1048576\n1: 16 [1: 16] @ 0x401000\n");
    expect_refusal("benchtop profile heap.txt", "`go tool pprof -proto PROGRAM heap.txt > heap.pb.gz`");
}

Test(pprof, a_small_file_cannot_stand_for_a_huge_profile)
{
    uint64_t functions[200], locations[200];
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        functions[i] = 1;
        locations[i] = 2;
    }
    struct pprof_file out = pprof_open("a");
    pprof_sample_type(&out, "samples", "count");
    pprof_function(&out, 1, "f");
    pprof_location(&out, 2, functions, COUNT_OF(functions));
    for (int32_t i = 0; i < 100; i++)
        pprof_sample(&out, locations, COUNT_OF(locations), NUMBERS(1));
    pprof_close(&out);
    expect_refusal("benchtop profile a", "too many frames or names for a file of this size");
}
